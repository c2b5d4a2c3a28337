/* HLSL's half of the grammar; it follows Syntax/Shared.y. It is LALR(1) because the token filter (TokenFilter.cpp) tells
   types from values, template brackets from comparisons and qualifiers from names, and because declarators have no
   parentheses. */

%code top {
// These types differ between the two grammars, so they can't share their names.
#define yysymbol_kind_t kiln_hlsl_symbol_kind_t
#define yypcontext_t kiln_hlsl_context_t
#define yyalloc kiln_hlsl_stack_element
};

%code requires {
#include "HLSL/Parse/Parser.h"
using LanguageParser = kiln::front::hlsl::Parser;
};

external
    : definition
    | attributes definition                     { $$ = p.withAttributes($1, $2); }
    | buffer
    | attributes buffer                         { $$ = p.withAttributes($1, $2); }
    | "namespace" namespace                     { $$ = $2; }
    | ";"                                       { $$ = p.node(Empty, $1); }
    | skipped
    ;

externals
    : %empty                                    { $$ = {}; }
    | externals external                        { $$ = p.append($1, $2); }
    ;

/* What a struct can hold too. */
definition
    : declaration
    | prototype compound                        { $$ = p.endFunction($1, $2); }
    | template_head template_parameters ">" templated
                                                { $$ = p.closeScope($1, p.node(Template, $1, {p.list($2), $4})); }
    ;

templated
    : definition
    | attributes definition                     { $$ = p.withAttributes($1, $2); }
    ;

members
    : %empty                                    { $$ = {}; }
    | members templated                         { $$ = p.append($1, $2); }
    | members ";"
    | members padding                           { $$ = p.append($1, $2); }
    | members skipped                           { $$ = p.append($1, $2); }
    ;

/* An unnamed bit-field. */
padding
    : named_type ":" operation semicolon        { $$ = p.padding($1, $3); }
    ;

/* Names. */

name
    : Word
    | TypeWord
    ;

value_part
    : Word                                      { $$ = p.node(Identifier, $1, {{}, {}}); }
    | Word template_arguments                   { $$ = p.node(Identifier, $1, {{}, $2}); }
    ;

type_part
    : TypeWord                                  { $$ = p.node(TypeName, $1, {{}, {}}); }
    | TypeWord template_arguments               { $$ = p.node(TypeName, $1, {{}, $2}); }
    ;

identifier
    : value_part
    | scope value_part                          { $$ = p.withChild($2, 0, $1); }
    ;

qualified_type
    : type_part
    | scope type_part                           { $$ = p.withChild($2, 0, $1); }
    ;

scope
    : Global                                    { $$ = p.node(GlobalScope, $1); }
    | identifier "::"
    | qualified_type "::"
    ;

type_name
    : qualified_type
    | TypeKeyword                               { $$ = p.node(TypeName, $1); }
    | "decltype" "(" expression ")"             { $$ = p.node(TypeOf, p.unnamed($1), {$3}); }
    | scope TypeKeyword                         { $$ = p.node(TypeName, $2, {$1}); }
    | "typename" scope value_part               { $$ = p.withKind(p.withChild($3, 0, $2), TypeName); }
    | "typename" scope type_part                { $$ = p.withChild($3, 0, $2); }
    | "typename" scope TypeKeyword              { $$ = p.node(TypeName, $3, {$2}); }
    ;

/* Expressions. A plain Word has rules of its own, since most names are one and each reduction takes time. */

long_identifier
    : Word template_arguments                   { $$ = p.node(Identifier, $1, {{}, $2}); }
    | scope value_part                          { $$ = p.withChild($2, 0, $1); }
    ;

operation
    : Word                                      { $$ = p.node(Identifier, $1); }
    | long_identifier
    | operation "." Word                        { $$ = p.node(Member, $3, {$1}); }
    | operation "." long_identifier             { $$ = p.node(Member, $3, {$1, p.child($3, 0), p.child($3, 1)}); }
    | "(" type ")" operation %prec UnaryOp      { $$ = p.node(Cast, $1, {$2, $4}); }
    | "sizeof" "(" type ")"                     { $$ = p.node(SizeOf, $1, {$3}); }
    | "sizeof" "(" expression ")"               { $$ = p.node(SizeOf, $1, {$3}); }
    | "sizeof" identifier                       { $$ = p.node(SizeOf, $1, {$2}); }
    ;

/* Types. */

type
    : unqualified_type
    | qualifiers unqualified_type               { $$ = p.withPrefix($2, $1); }
    ;

unqualified_type
    : named_type
    | record                                    { $$ = p.type($1); }
    | enumeration                               { $$ = p.type($1); }
    ;

named_type
    : simple_type
    | simple_type qualifiers                    { $$ = p.withPrefix($1, $2); }
    ;

simple_type
    : type_name sizes                           { $$ = p.type($1, $2); }
    ;

qualifiers
    : QualifierWord                             { $$ = p.chain(p.node(Qualifier, $1)); }
    | qualifiers QualifierWord                  { $$ = p.append($1, p.node(Qualifier, $2)); }
    ;

record
    : record_name                               { $$ = p.mentionRecord($1); }
    | record_head members "}"                   { $$ = p.endRecord($1, $2); }
    ;

record_name
    : "struct" optional_attributes value_part   { $$ = p.record($1, $2, $3); }
    ;

record_head
    : record_name bases "{"                     { $$ = p.beginRecord($1, $2); }
    | "struct" optional_attributes bases "{"    { $$ = p.beginRecord(p.record($1, $2, {}), $3); }
    ;

bases
    : %empty                                    { $$ = {}; }
    | some_bases
    ;

some_bases
    : ":" base                                  { $$ = p.chain($2); }
    | some_bases "," base                       { $$ = p.append($1, $3); }
    ;

base
    : type_name
    | identifier                                { $$ = p.withKind($1, TypeName); }
    ;

enumeration
    : enum_name                                 { $$ = p.withKind($1, TypeName); }
    | enum_head "}"
    | enum_head enumerators "}"                 { $$ = p.withChild($1, 0, p.list($2)); }
    | enum_head enumerators "," "}"             { $$ = p.withChild($1, 0, p.list($2)); }
    ;

enum_name
    : "enum" Word                               { $$ = p.enumeration($2, false); }
    | "enum" "struct" Word                      { $$ = p.enumeration($3, true); }
    ;

enum_head
    : enum_name underlying_type "{"             { $$ = p.withChild($1, 1, $2); }
    | "enum" underlying_type "{"                { $$ = p.withChild(p.enumeration(p.unnamed($1), false), 1, $2); }
    ;

underlying_type
    : %empty                                    { $$ = {}; }
    | ":" simple_type                           { $$ = $2; }
    ;

enumerators
    : enumerator                                { $$ = p.chain($1); }
    | enumerators "," enumerator                { $$ = p.append($1, $3); }
    ;

enumerator
    : name                                      { $$ = p.node(Enumerator, $1, {{}}); }
    | name "=" assignment                       { $$ = p.node(Enumerator, $1, {$3}); }
    ;

/* Declarations. */

declaration
    : type semicolon                            { $$ = p.variables($1, {}); }
    | type declarators semicolon                { $$ = p.variables($1, $2); }
    | prototype ";"                             { $$ = p.endFunction($1, {}); }
    | "typedef" type declarators semicolon      { $$ = p.alias($1, $2, $3); }
    | qualifiers "typedef" type declarators semicolon { $$ = p.alias($2, p.withPrefix($3, $1), $4); }
    | "using" name optional_attributes "=" type semicolon
                                                { $$ = p.withPrefix(p.alias($1, $5, p.chain(p.node(Declarator, $2))), $3); }
    | "using" "namespace" identifier semicolon  { $$ = p.useNamespace($1, $3); }
    | "using" identifier semicolon              { $$ = p.useName($1, $2); }
    | "using" scope type_part semicolon         { $$ = p.useName($1, p.withChild($3, 0, $2)); }
    | "static_assert" "(" assignment ")" semicolon             { $$ = p.node(StaticAssert, $1, {$3}); }
    | "static_assert" "(" assignment "," Literal ")" semicolon { $$ = p.node(StaticAssert, $1, {$3, $5}); }
    ;

declarators
    : declarator                                { $$ = p.chain($1); }
    | declarators "," declarator                { $$ = p.append($1, $3); }
    ;

declarator
    : declarator_name sizes annotations optional_initializer { $$ = p.declarator($1, $2, $3, $4); }
    | declarator_name sizes annotations state_head "}"       { $$ = p.declarator($1, $2, $3, {}); }
    ;

declarator_name
    : identifier
    | TypeWord                                  { $$ = p.node(Identifier, $1); }
    ;

/* The effects framework's `SamplerState s { Filter = ...; };`. */
state_head
    : "{"                                       { p.skipStates($1); }
    ;

annotations
    : %empty                                    { $$ = {}; }
    | annotations ":" operation                 { $$ = p.append($1, p.annotation($3)); }
    | annotations ":" TypeWord                  { $$ = p.append($1, p.node(Semantic, $3)); }
    ;

buffer
    : buffer_head externals "}"                 { $$ = p.withChild($1, 2, p.list($2)); }
    ;

buffer_head
    : BufferKeyword optional_name annotations "{"            { $$ = p.buffer({}, $1, $2, $3); }
    | qualifiers BufferKeyword optional_name annotations "{" { $$ = p.buffer($1, $2, $3, $4); }
    ;

optional_name
    : %empty                                    { $$ = {}; }
    | Word
    ;

/* `namespace a::b {}` is `namespace a { namespace b {} }`, and `namespace a = b;` is a namespace that uses b. */
namespace
    : namespace_head externals "}"              { $$ = p.endNamespace($1, $2); }
    | outer_namespace namespace                 { $$ = p.endNamespace($1, p.chain($2)); }
    | alias_head identifier semicolon           { $$ = p.endNamespace($1, p.chain(p.useNamespace($1, $2))); }
    ;

namespace_head
    : "{"                                       { $$ = p.beginNamespace($1); }
    | Word "{"                                  { $$ = p.beginNamespace($1); }
    ;

outer_namespace
    : Word "::"                                 { $$ = p.beginNamespace($1); }
    ;

alias_head
    : Word "="                                  { $$ = p.beginNamespace($1); }
    ;

/* Functions. */

prototype
    : function_head parameters ")" sizes annotations      { $$ = p.signature(p.withResultSizes($1, $4), $2, {}, $5); }
    | function_head parameters ")" qualifiers annotations { $$ = p.signature($1, $2, $4, $5); }
    ;

function_head
    : type declarator_name "("                  { $$ = p.beginFunction($1, $2); }
    ;

parameters
    : %empty                                    { $$ = {}; }
    | some_parameters
    ;

some_parameters
    : attributed_parameter                      { $$ = p.chain($1); }
    | some_parameters "," attributed_parameter  { $$ = p.append($1, $3); }
    ;

attributed_parameter
    : parameter
    | attributes parameter                      { $$ = p.withAttributes($1, $2); }
    ;

parameter
    : type default_argument                     { $$ = p.node(Parameter, $1, {{}, $1, p.node(Declarator, $1, {{}, $2})}); }
    | type name sizes annotations default_argument
                                                { $$ = p.node(Parameter, $1, {{}, $1, p.declarator(p.node(Identifier, $2), $3, $4, $5)}); }
    ;

default_argument
    : %empty                                    { $$ = {}; }
    | "=" initializer                           { $$ = p.defaultArgument($2); }
    ;

/* Templates. */

template_head
    : "template" "<"                            { $$ = p.beginTemplate($1); }
    ;

template_parameters
    : %empty                                    { $$ = {}; }
    | some_template_parameters
    ;

some_template_parameters
    : template_parameter                        { $$ = p.chain($1); }
    | some_template_parameters "," template_parameter { $$ = p.append($1, $3); }
    ;

template_parameter
    : "typename" optional_name template_default             { $$ = p.templateParameter($1, {}, $2, $3); }
    | "struct" optional_name template_default               { $$ = p.templateParameter($1, {}, $2, $3); }
    | value_parameter_type optional_name template_default   { $$ = p.templateParameter($1, $1, $2, $3); }
    ;

value_parameter_type
    : simple_type
    | qualifiers simple_type                    { $$ = p.withPrefix($2, $1); }
    ;

template_default
    : %empty                                    { $$ = {}; }
    | "=" type_or_expression                    { $$ = $2; }
    ;

/* Attributes. */

optional_attributes
    : %empty                                    { $$ = {}; }
    | attributes
    ;

attributes
    : attribute_group
    | attributes attribute_group                { $$ = p.join($1, $2); }
    ;

attribute_group
    : "[" "]"                                   { $$ = {}; }
    | "[" attribute_list "]"                    { $$ = $2; }
    | "[" "[" attribute_list "]" "]"            { $$ = $3; }
    ;

attribute_list
    : attribute                                 { $$ = p.chain($1); }
    | attribute_list "," attribute              { $$ = p.append($1, $3); }
    ;

attribute
    : name attribute_arguments                  { $$ = p.node(Attribute, $1, {$2, {}}); }
    | name "::" name attribute_arguments        { $$ = p.node(Attribute, $3, {$4, p.node(Identifier, $1)}); }
    ;

attribute_arguments
    : %empty                                    { $$ = {}; }
    | "(" arguments ")"                         { $$ = p.list($2); }
    ;

%%

KILN_DEFINE_ERROR_REPORT
