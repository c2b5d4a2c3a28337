// run: -V
#version 450
void main() {
    a1++; // error: UndeclaredIdentifier
    a2++; // error: UndeclaredIdentifier
    a3++; // error: UndeclaredIdentifier
    a4++; // error: UndeclaredIdentifier
    a5++; // error: UndeclaredIdentifier
    a6++; // error: UndeclaredIdentifier
    a7++; // error: UndeclaredIdentifier
    a8++; // error: UndeclaredIdentifier
    a9++; // error: UndeclaredIdentifier
    a10++; // error: UndeclaredIdentifier
    a11++; // error: UndeclaredIdentifier
    a12++; // error: UndeclaredIdentifier
    a13++; // error: UndeclaredIdentifier
    a14++; // error: UndeclaredIdentifier
    a15++; // error: UndeclaredIdentifier
    a16++; // error: UndeclaredIdentifier
    a17++; // error: UndeclaredIdentifier
    a18++; // error: UndeclaredIdentifier
    a19++; // error: UndeclaredIdentifier
    a20++; // error: UndeclaredIdentifier
    a21++; // note: TooManyErrors
    a22++;
}
