// run: --driver=dxc -spirv -T ps_6_0
// check: OpTypeArray .* %uint_6
// check: OpTypeRuntimeArray
// check: OpIMul .* %uint_3
// check-not: OpVariable .* Function
Texture2D grid[2][3];
Texture2D unbounded[] : register(t0, space1);

float4 fromRow(Texture2D row[3]) { return row[2][uint2(0, 0)]; }
float4 fromAny(Texture2D textures[], uint index) { return textures[index][uint2(0, 0)]; }

float4 main(uint2 cell : CELL) : SV_Target { return grid[cell.y][cell.x][cell] + fromRow(grid[1]) + fromAny(unbounded, cell.x); }
