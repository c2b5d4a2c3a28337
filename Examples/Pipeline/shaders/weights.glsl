float gaussian(float x, float sigma) {
    return exp(-x * x / (2.0 * sigma * sigma));
}
