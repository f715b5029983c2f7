func.return
// -----
// expected-error @+1 {{never said}}
func.func private @fine()
// -----
func.return // expected-warning {{expects parent op}}
