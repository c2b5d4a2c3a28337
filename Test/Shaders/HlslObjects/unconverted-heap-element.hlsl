// run: --driver=dxc -spirv -T ps_6_6 -Wno-unused-value
void main() {
    ResourceDescriptorHeap[0];  // error: IncompleteObjectAccess
}
