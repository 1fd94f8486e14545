// Counts the Collatz steps from 27 down to 1. It needs no module:
//
//	go build -buildmode=c-shared -o libcollatz.so collatz.go
package main

import "C"

// The compiler cannot assume the value of a package's variable.
var start uint64 = 27

func stepsFrom(n uint64) (steps uint64) {
	for ; n != 1; steps++ {
		if n%2 == 0 {
			n /= 2
		} else {
			n = 3*n + 1
		}
	}
	return steps
}

//export bench_collatz
func bench_collatz(iterations uint64) {
	for ; iterations > 0; iterations-- {
		if stepsFrom(start) != 111 {
			panic("wrong answer")
		}
	}
}

func main() {}
