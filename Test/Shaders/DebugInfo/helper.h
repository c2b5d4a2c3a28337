float halve(float value) {
    return value * 0.5;
}
