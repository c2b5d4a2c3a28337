#version 330
// run: -C
out flat int late;  // error: QualifierOrder
invariant flat centroid out highp int inOrder;
void main() {}
