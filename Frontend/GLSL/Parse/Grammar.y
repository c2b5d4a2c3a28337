/* GLSL's half of the grammar; it follows Syntax/Shared.y. It is wider than that of GLSL 4.60 chapter 9 wherever the
   checker can give a better message. */

%code top {
// These types differ between the two grammars, so they can't share their names.
#define yysymbol_kind_t kiln_glsl_symbol_kind_t
#define yypcontext_t kiln_glsl_context_t
#define yyalloc kiln_glsl_stack_element
};

%code requires {
#include "GLSL/Parse/Parser.h"
using LanguageParser = kiln::front::glsl::Parser;
};

external
    : plain_external
    | attributes plain_external                 { $$ = p.withAttributes($1, $2); }
    ;

plain_external
    : declaration
    | prototype compound                        { $$ = p.endFunction($1, $2); }
    | ";"                                       { $$ = p.node(Empty, $1); }
    | skipped
    ;

name
    : Word
    | TypeWord
    ;

operation
    : Word                                      { $$ = p.node(Identifier, $1); }
    | operation "." Word                        { $$ = p.node(Member, $3, {$1}); }
    | "(" simple_type ")" operation %prec UnaryOp { $$ = p.cast($2, $3, $4); }
    | operation XorOp operation                 { $$ = p.operation(Binary, $2, {$1, $3}); }
    ;

/* Declarations. */

declaration
    : type semicolon                            { $$ = p.variables($1, {}); }
    | type declarators semicolon                { $$ = p.variables($1, $2); }
    | prototype ";"                             { $$ = p.endFunction($1, {}); }
    | block_head members "}" optional_instance semicolon
                                                { $$ = p.withChild(p.withChild($1, 2, p.list($2)), 3, $4); }
    | qualifiers ";"                            { $$ = p.qualifierDeclaration($1, {}); }
    | qualifiers identifiers semicolon          { $$ = p.qualifierDeclaration($1, $2); }
    | "precision" QualifierWord simple_type semicolon
                                                { $$ = p.node(Precision, $1, {p.node(Qualifier, $2), $3}); }
    ;

declarators
    : declarator                                { $$ = p.chain($1); }
    | declarators "," declarator                { $$ = p.append($1, $3); }
    ;

/* A variable's scope starts after its initializer: section 4.2.2. */
declarator
    : name sizes optional_initializer           { $$ = p.declareValue(p.node(Declarator, $1, {p.list($2), $3})); }
    ;

bare_declarator
    : name sizes                                { $$ = p.node(Declarator, $1, {p.list($2)}); }
    ;

identifiers
    : Word                                      { $$ = p.chain(p.node(Identifier, $1)); }
    | identifiers "," Word                      { $$ = p.append($1, p.node(Identifier, $3)); }
    ;

block_head
    : qualifiers Word "{"                       { $$ = p.beginBlock($1, $2); }
    | qualifiers TypeWord "{"                   { $$ = p.beginBlock($1, $2); }
    ;

optional_instance
    : %empty                                    { $$ = {}; }
    | bare_declarator                           { $$ = p.declareValue($1); }
    ;

members
    : member                                    { $$ = p.chain($1); }
    | members member                            { $$ = p.append($1, $2); }
    ;

member
    : type member_declarators semicolon         { $$ = p.variables($1, $2); }
    | skipped
    ;

member_declarators
    : bare_declarator                           { $$ = p.chain($1); }
    | member_declarators "," bare_declarator    { $$ = p.append($1, $3); }
    ;

/* Functions. */

prototype
    : function_head parameters ")"              { $$ = p.withChild($1, 2, p.parameterList($2)); }
    | function_head parameters ")" attributes   { $$ = p.withPrefix(p.withChild($1, 2, p.parameterList($2)), $4); }
    ;

function_head
    : type name "("                             { $$ = p.beginFunction($1, $2); }
    ;

parameters
    : %empty                                    { $$ = {}; }
    | some_parameters
    ;

some_parameters
    : parameter                                 { $$ = p.chain($1); }
    | some_parameters "," parameter             { $$ = p.append($1, $3); }
    ;

parameter
    : type                                      { $$ = p.node(Parameter, $1, {{}, $1, p.node(Declarator, $1)}); }
    | type bare_declarator                      { $$ = p.node(Parameter, $1, {{}, $1, p.declareValue($2)}); }
    ;

/* Types. */

type
    : simple_type
    | qualifiers simple_type                    { $$ = p.withPrefix($2, $1); }
    ;

simple_type
    : specifier sizes                           { $$ = p.type($1, $2); }
    ;

specifier
    : TypeWord                                  { $$ = p.node(TypeName, $1); }
    | TypeKeyword                               { $$ = p.node(TypeName, $1); }
    | TypeKeyword template_arguments            { $$ = p.node(TypeName, $1, {{}, $2}); }
    | "struct" name "{" members "}"             { $$ = p.declareType(p.node(Struct, $2, {p.list($4)})); }
    | "struct" "{" members "}"                  { $$ = p.node(Struct, p.unnamed($1), {p.list($3)}); }
    | "spirv_type" "(" spirv_arguments ")"      { $$ = p.spread(SpirvType, $1, $3); }
    ;

qualifiers
    : qualifier                                 { $$ = p.chain($1); }
    | qualifiers qualifier                      { $$ = p.append($1, $2); }
    ;

qualifier
    : QualifierWord                             { $$ = p.node(Qualifier, $1); }
    | "layout" "(" layout_arguments ")"         { $$ = p.spread(Layout, $1, $3); }
    | "subroutine"                              { $$ = p.node(Subroutine, $1); }
    | "subroutine" "(" identifiers ")"          { $$ = p.spread(Subroutine, $1, $3); }
    | SpirvKeyword "(" spirv_arguments ")"      { $$ = p.spread(SpirvQualifier, $1, $3); }
    ;

layout_arguments
    : layout_argument                           { $$ = p.chain($1); }
    | layout_arguments "," layout_argument      { $$ = p.append($1, $3); }
    ;

layout_argument
    : Word                                      { $$ = p.node(NamedArgument, $1, {{}}); }
    | Word "=" assignment                       { $$ = p.node(NamedArgument, $1, {$3}); }
    ;

/* GL_EXT_spirv_intrinsics. */

spirv_arguments
    : spirv_argument                            { $$ = p.chain(p.namedIfAssignment($1)); }
    | spirv_arguments "," spirv_argument        { $$ = p.append($1, p.namedIfAssignment($3)); }
    ;

spirv_argument
    : type_or_expression
    | operation "=" "[" some_arguments "]"      { $$ = p.operation(Assign, $2, {$1, p.spread(InitList, $3, $4)}); }
    ;

/* GL_EXT_control_flow_attributes. */

attributes
    : "[" "[" attribute_list "]" "]"            { $$ = $3; }
    ;

attribute_list
    : attribute                                 { $$ = p.chain($1); }
    | attribute_list "," attribute              { $$ = p.append($1, $3); }
    ;

attribute
    : name                                      { $$ = p.node(Attribute, $1); }
    | name "(" arguments ")"                    { $$ = p.node(Attribute, $1, {p.list($3)}); }
    ;

%%

KILN_DEFINE_ERROR_REPORT
