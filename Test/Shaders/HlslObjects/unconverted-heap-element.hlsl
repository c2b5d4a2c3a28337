// run: --driver=dxc -spirv -T ps_6_6
void main() {
    ResourceDescriptorHeap[0];  // error: IncompleteObjectAccess
}
