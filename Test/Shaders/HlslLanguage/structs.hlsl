// run: --driver=dxc -spirv -T cs_6_2 
// check: OpEntryPoint GLCompute
// check-not: OpAtomic
#include "expect.hlsli"

struct Shape {
    static const int corners = 4;
    static int made;
    float size;

    float area() { return size * scale(); }
    float scale() const { return 2; }
    void grow(float amount);
    static Shape make(float size) {
        ++made;
        Shape shape = {size};
        return shape;
    }
};
int Shape::made = 10;
void Shape::grow(float amount) { this.size += amount; }

struct Box : Shape {
    float depth;
    float area() { return Shape::area() * depth; }
    Box operator+(Box other) {
        Box sum = {size + other.size, depth + other.depth};
        return sum;
    }
    float operator[](int axis) { return axis == 2 ? depth : size; }
    float operator()() { return -depth; }
};

struct Packed {
    uint low : 4;
    int high : 4;
    uint rest : 24;
};

float sizeOfShape(Shape shape) { return shape.size; }

int counter() {
    static int count = Shape::made;
    return count++;
}

[numthreads(1, 1, 1)]
void main() {
    EXPECT(Shape::make(3).area() == 6 && Shape::made == 11);
    Box box = {1, 5};
    box.grow(1);
    EXPECT(box.area() == 20 && box.Shape::area() == 4 && sizeOfShape(box) == 2 && box.corners == 4);
    EXPECT((box + box)[2] == 10 && box() == -5);

    Packed packed = {0x13, -2, 7};
    packed.rest += 1;
    EXPECT(sizeof(Packed) == 4 && packed.low == 3 && packed.high == -2 && packed.rest == 8);
    const Shape fixed = {box.size};
    fixed.grow(1);
    EXPECT(fixed.size == 2);
    ++(++box.depth) += 1;
    EXPECT(box.depth == 8);
    EXPECT(counter() == 11);
    EXPECT(counter() == 12);
}
