// run: -C
#version 300 es // error: MisplacedVersion
void main() {}
