// run: --driver=dxc -spirv -T cs_6_0
template <int Depth, int Path> struct Tree {
    static const int size = Tree<Depth - 1, 2 * Path>::size + Tree<Depth - 1, 2 * Path + 1>::size; // error: TooManyInstances
};
template <int Path> struct Tree<0, Path> { static const int size = 1; };
[numthreads(Tree<20, 0>::size, 1, 1)] void main() {}
