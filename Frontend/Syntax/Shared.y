/* The first half of both grammars: the terminals, expressions and statements. The build appends a language's Grammar.y,
   which defines LanguageParser and the nonterminals `name`, `type`, `simple_type`, `declaration`, `prototype`,
   `attributes` and `external`. Each action is one call that makes a node; Syntax/SyntaxKind.h says what the children mean. */

%require "3.8"
%expect 0
%define api.pure full
%define api.value.type {kiln::front::GrammarSymbol}
%define api.token.raw
%define api.token.prefix {TOKEN_}
%define parse.error custom
%param {LanguageParser& p}
%initial-action { static_cast<void>(yynerrs); }

%code top {
#define YYSTYPE_IS_TRIVIAL 1
}

%code {
using enum kiln::front::SyntaxKind;
using kiln::front::Terminal;

// The stack lives in the arena, so that an exception can pass through the parser.
#define YYMALLOC p.allocateStack
#define YYFREE(stack)
#define YYMAXDEPTH 1000000

static constexpr yytoken_kind_t tokenKinds[] = {
#define KILN_TOKEN_KIND(name) TOKEN_##name,
    KILN_TERMINALS(KILN_TOKEN_KIND)
};

static int yylex(YYSTYPE* symbol, LanguageParser& p) { return tokenKinds[static_cast<size_t>(p.nextTerminal(*symbol))]; }
static void yyerror(LanguageParser& p, const char*) { p.stackOverflow(); }

// A macro, since the types that it needs are defined only after this block. Each grammar ends with it.
#define KILN_DEFINE_ERROR_REPORT                                                                    \
    static int yyreport_syntax_error(const yypcontext_t* context, LanguageParser& p) {              \
        yysymbol_kind_t symbols[YYNTOKENS];                                                         \
        const int count = yypcontext_expected_tokens(context, symbols, YYNTOKENS);                  \
        LanguageParser::TerminalSet expected;                                                       \
        for (size_t terminal = 0; terminal < std::size(tokenKinds); ++terminal)                     \
            expected[terminal] = std::count(symbols, symbols + count, int{tokenKinds[terminal]}) != 0; \
        p.syntaxError(expected);                                                                    \
        return 0;                                                                                   \
    }
}

%token End 0
%token Resync           /* follows a syntax error; see Syntax/SyntaxErrors.cpp */
%token Word             /* a name that is not known as a type */
%token TypeWord         /* a type's name, which a declaration may give a new meaning */
%token TypeKeyword      /* a type's name that can't be anything else */
%token QualifierWord
%token Literal          /* its node is made already */
%token Stray            /* a token that no rule takes */
%token Semicolon ";" Colon ":" Comma "," Equal "=" Dot "." Question "?"
%token LeftParen "(" RightParen ")" LeftBracket "[" RightBracket "]" LeftBrace "{" RightBrace "}"
%token LeftAngle "<" RightAngle ">"  /* around template arguments only */
%token Scope "::" Global             /* Global is a `::` that no name precedes */
%token IfKeyword "if" ElseKeyword "else" SwitchKeyword "switch" CaseKeyword "case" DefaultKeyword "default"
%token WhileKeyword "while" DoKeyword "do" ForKeyword "for" BreakKeyword "break" ContinueKeyword "continue"
%token ReturnKeyword "return" JumpKeyword StructKeyword "struct"
%token LayoutKeyword "layout" PrecisionKeyword "precision" SubroutineKeyword "subroutine"
%token SpirvTypeKeyword "spirv_type" SpirvKeyword
%token BufferKeyword EnumKeyword "enum" TypedefKeyword "typedef" UsingKeyword "using" NamespaceKeyword "namespace"
%token TemplateKeyword "template" TypenameKeyword "typename" SizeofKeyword "sizeof" AssertKeyword "static_assert"
%token DecltypeKeyword "decltype"
%token AssignOp

%precedence IfKeyword
%precedence ElseKeyword

%left OrOp
%left XorOp
%left AndOp
%left BitOrOp
%left BitXorOp
%left BitAndOp
%left EqualityOp
%left RelationOp
%left ShiftOp
%left AddOp
%left MultiplyOp
%precedence UnaryOp
%precedence IncrementOp "(" "[" "."

%%

unit
    : %empty                                    { $$ = {}; }
    | unit external                             { p.finish($2); }
    ;

resync
    : error Resync                              { $$ = $2; yyerrok; }
    ;

/* Its id says whether text was skipped to reach it. */
semicolon
    : ";"                                       { $$ = {}; }
    | resync ";"
    ;

skipped
    : resync ";"                                { $$ = p.node(Error, $1); }
    ;

/* Expressions. A language adds names, members and casts to `operation`. */

operation
    : Literal
    | "(" expression ")"                        { $$ = $2; }
    | simple_type "(" arguments ")"             { $$ = p.closedBy(p.node(Construct, $1, {$1, p.list($3)}), $4); }
    | operation "(" arguments ")"               { $$ = p.closedBy(p.node(Call, $1, {$1, p.list($3)}), $4); }
    | operation "[" expression "]"              { $$ = p.node(Index, $2, {$1, $3}); }
    | operation IncrementOp                     { $$ = p.postfixOperation($2, $1); }
    | IncrementOp operation %prec UnaryOp       { $$ = p.operation(Unary, $1, {$2}); }
    | AddOp operation %prec UnaryOp             { $$ = p.prefixOperation($1, $2); }
    | UnaryOp operation                         { $$ = p.operation(Unary, $1, {$2}); }
    | operation MultiplyOp operation            { $$ = p.operation(Binary, $2, {$1, $3}); }
    | operation AddOp operation                 { $$ = p.operation(Binary, $2, {$1, $3}); }
    | operation ShiftOp operation               { $$ = p.operation(Binary, $2, {$1, $3}); }
    | operation RelationOp operation            { $$ = p.operation(Binary, $2, {$1, $3}); }
    | operation EqualityOp operation            { $$ = p.operation(Binary, $2, {$1, $3}); }
    | operation BitAndOp operation              { $$ = p.operation(Binary, $2, {$1, $3}); }
    | operation BitXorOp operation              { $$ = p.operation(Binary, $2, {$1, $3}); }
    | operation BitOrOp operation               { $$ = p.operation(Binary, $2, {$1, $3}); }
    | operation AndOp operation                 { $$ = p.operation(Binary, $2, {$1, $3}); }
    | operation OrOp operation                  { $$ = p.operation(Binary, $2, {$1, $3}); }
    ;

assignment
    : operation
    | operation "?" expression ":" assignment   { $$ = p.node(Conditional, $2, {$1, $3, $5}); }
    | operation "=" assignment                  { $$ = p.operation(Assign, $2, {$1, $3}); }
    | operation AssignOp assignment             { $$ = p.operation(Assign, $2, {$1, $3}); }
    ;

expression
    : assignment
    | sequence                                  { $$ = p.spread(Comma, $1, $1); }
    ;

sequence
    : assignment "," assignment                 { $$ = p.append(p.chain($1), $3); $$.loc = $2.loc; }
    | sequence "," assignment                   { $$ = p.append($1, $3); }
    ;

optional_expression
    : %empty                                    { $$ = {}; }
    | expression
    ;

arguments
    : %empty                                    { $$ = {}; }
    | some_arguments
    ;

some_arguments
    : assignment                                { $$ = p.chain($1); }
    | some_arguments "," assignment             { $$ = p.append($1, $3); }
    ;

initializer
    : assignment
    | "{" "}"                                   { $$ = p.node(InitList, $1); }
    | "{" initializers "}"                      { $$ = p.spread(InitList, $1, $2); }
    | "{" initializers "," "}"                  { $$ = p.spread(InitList, $1, $2); }
    ;

initializers
    : initializer                               { $$ = p.chain($1); }
    | initializers "," initializer              { $$ = p.append($1, $3); }
    ;

/* A variable whose initializer is faulty is still declared. */
optional_initializer
    : %empty                                    { $$ = {}; }
    | "=" initializer                           { $$ = $2; }
    | "=" resync                                { $$ = p.node(Error, $2); }
    ;

sizes
    : %empty                                    { $$ = {}; }
    | sizes "[" "]"                             { $$ = p.append($1, p.node(ArraySize, $2, {{}})); }
    | sizes "[" assignment "]"                  { $$ = p.append($1, p.node(ArraySize, $2, {$3})); }
    ;

template_arguments
    : "<" ">"                                   { $$ = p.node(List, $1); }
    | "<" some_template_arguments ">"           { $$ = p.spread(List, $1, $2); }
    ;

some_template_arguments
    : type_or_expression                        { $$ = p.chain($1); }
    | some_template_arguments "," type_or_expression { $$ = p.append($1, $3); }
    ;

type_or_expression
    : type
    | assignment
    ;

/* Statements. */

statement
    : plain_statement
    | attributes plain_statement                { $$ = p.withAttributes($1, $2); }
    ;

plain_statement
    : simple_statement
    | compound
    | skipped
    | nested_function statements "}"            { $$ = $1; }
    | "if" "(" condition ")" statement %prec IfKeyword  { $$ = p.node(If, $1, {$3, $5, {}}); }
    | "if" "(" condition ")" statement "else" statement { $$ = p.node(If, $1, {$3, $5, $7}); }
    | "switch" "(" condition ")" compound               { $$ = p.node(Switch, $1, {$3, $5}); }
    | "case" expression ":"                             { $$ = p.node(Case, $1, {$2}); }
    | "default" ":"                                     { $$ = p.node(Default, $1); }
    | "while" "(" condition ")" statement               { $$ = p.node(While, $1, {$3, $5}); }
    | "do" statement "while" "(" expression ")" semicolon { $$ = p.node(DoWhile, $1, {$2, $5}); }
    | for_head simple_statement optional_condition ";" optional_expression ")" statement
                                                { $$ = p.closeScope($1, p.node(For, $1, {$2, $3, $5, $7})); }
    | "break" semicolon                         { $$ = p.node(Break, $1); }
    | "continue" semicolon                      { $$ = p.node(Continue, $1); }
    | "return" ";"                              { $$ = p.node(Return, $1, {{}}); }
    | "return" expression semicolon             { $$ = p.node(Return, $1, {$2}); }
    | JumpKeyword semicolon                     { $$ = p.node(Jump, $1); }
    ;

simple_statement
    : ";"                                       { $$ = p.node(Empty, $1); }
    | expression semicolon                      { $$ = p.expressionStatement($1, $2); }
    | declaration
    ;

nested_function
    : prototype "{"                             { $$ = p.nestedFunction($1); }
    ;

for_head
    : "for" "("                                 { $$ = p.openScope($1); }
    ;

condition
    : expression
    | type name "=" initializer                 { $$ = p.variables($1, p.chain(p.node(Declarator, $2, {{}, $4}))); }
    ;

optional_condition
    : %empty                                    { $$ = {}; }
    | condition
    ;

compound
    : compound_head statements "}"              { $$ = p.closeScope($1, p.closedBy(p.spread(Compound, $1, $2), $3)); }
    ;

compound_head
    : "{"                                       { $$ = p.openScope($1); }
    ;

statements
    : %empty                                    { $$ = {}; }
    | statements statement                      { $$ = p.append($1, $2); }
    ;

