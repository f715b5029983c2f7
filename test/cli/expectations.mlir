// RUN: pyopt %s --split-input-file --verify-diagnostics

// expected-note @below {{see existing symbol}}
func.func private @twice()
// expected-error @+1 {{redefinition of symbol named 'twice'}}
func.func private @twice()

// -----

func.return // expected-error {{expects parent op}}

// -----

func.return
// expected-error-re @above {{'{{[a-z.]+}}' op expects}}

// -----

// expected-error @unknown {{expects parent op}}
func.return loc(unknown)
