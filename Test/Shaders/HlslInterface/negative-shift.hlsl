// run: -D -V -S frag -e main --shift-texture-binding -2
Texture2D low : register(t1);  // error: NegativeBinding
void main() {}
