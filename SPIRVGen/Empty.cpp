namespace kiln::spirv {}
