// run: --driver=dxc -spirv -T ps_6_0
// error@0: EntryFunctionNotFound
namespace inner {
void main() {}
}
