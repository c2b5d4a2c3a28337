// run: -V
// error@0: VersionTooOld  note@0: NoVersionDirective
void main() {}
