// RUN: pyopt %s --allow-unregistered-dialect --split-input-file --verify-diagnostics=only-expected

#twice = 1
// expected-error @below {{redefinition of attribute alias id 'twice'}}
#twice = 2

// -----

// expected-error @below {{type names with a '.' are reserved for dialect-defined names}}
!dotted.name = i1

// -----

// expected-error @below {{operation location alias was never defined}}
"case.x"() : () -> () loc(#never)

// -----

// expected-error @below {{expected location, but found '1 : i64'}}
"case.x"() : () -> () loc(#number)
#number = 1

// -----

// expected-error @below {{use of undeclared SSA value name}}
"case.x"(%nowhere) : (i1) -> ()

// -----

%a = "case.x"() : () -> i1
// expected-error @below {{redefinition of SSA value '%a'}}
%a = "case.x"() : () -> i1

// -----

%a = "case.x"() : () -> i1
// expected-error @below {{use of value '%a' expects different type than prior uses: 'i2' vs 'i1'}}
"case.x"(%a) : (i2) -> ()

// -----

%a = "case.x"() : () -> i1
// expected-error @below {{reference to invalid result number}}
"case.x"(%a#1) : (i1) -> ()

// -----

// expected-error @below {{operation defines 1 results but was provided 2 to bind}}
%a:2 = "case.x"() : () -> i1

// -----

// expected-error @below {{cannot name an operation with no results}}
%a = "case.x"() : () -> ()

// -----

// expected-error @below {{expected 0 operand types but had 1}}
"case.x"() : (i1) -> ()

// -----

// expected-error @below {{expected function type}}
"case.x"() : i1

// -----

// expected-error @below {{empty operation name is invalid}}
""() : () -> ()

// -----

// expected-error @below {{unregistered operation 'func.nothing' found in dialect ('func') that does not allow unknown operations}}
"func.nothing"() : () -> ()

// -----

// expected-error @below {{custom op 'func.nothing' is unknown}}
func.nothing

// -----

"case.x"() ({
// expected-error @below {{reference to an undefined block}}
  "case.jump"()[^nowhere] : () -> ()
}) : () -> ()

// -----

"case.x"() ({
^again:
  "case.y"() : () -> ()
// expected-error @below {{redefinition of block '^again'}}
^again:
}) : () -> ()

// -----

// expected-error @below {{unknown key 'other_resources' in file metadata dictionary}}
{-# other_resources: {} #-}

// -----

// expected-error @below {{dialect 'mine' is unknown}}
{-# dialect_resources: {mine: {}} #-}

// -----

// expected-error @below {{expected hex string blob for key 'blob' to encode alignment in first 4 bytes}}
{-# dialect_resources: {builtin: {blob: "0x01"}} #-}

// -----

// expected-error @below {{expected hex string blob for key 'blob' to encode alignment in first 4 bytes, but got non-power-of-2 value: 3}}
{-# dialect_resources: {builtin: {blob: "0x0300000001"}} #-}

// -----

// expected-error @below {{expected string value for key 'key'}}
{-# external_resources: {tool: {key: 1}} #-}
