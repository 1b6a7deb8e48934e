// Plain classifies the rows on standard input in the obvious way, with a byte
// for each cell and a map of the shapes seen. Benchmarks compare gridbot with it.
package main

import (
	"bufio"
	"bytes"
	"log"
	"os"
)

const (
	lines = 100
	// margin is paper enough on each side: a row grows by at most a cell a line, and a cell looks two further.
	margin = lines + 4
)

func main() {
	rows, out := bufio.NewScanner(os.Stdin), bufio.NewWriter(os.Stdout)
	for rows.Scan() {
		_, _ = out.WriteString(verdict(rows.Text()) + "\n") // Flush reports it.
	}
	if err := rows.Err(); err != nil {
		log.Fatal(err)
	}
	if err := out.Flush(); err != nil {
		log.Fatal(err)
	}
}

func verdict(row string) string {
	line, next := make([]byte, len(row)+2*margin), make([]byte, len(row)+2*margin)
	for i := range len(row) {
		if row[i] == '#' {
			line[margin+i] = 1
		}
	}
	places := map[string]int{}
	for range lines {
		first, last := bytes.IndexByte(line, 1), bytes.LastIndexByte(line, 1)
		if first < 0 {
			return "vanishing"
		}
		shape := string(line[first : last+1])
		switch place, repeats := places[shape]; {
		case repeats && place == first:
			return "blinking"
		case repeats:
			return "gliding"
		}
		places[shape] = first

		clear(next)
		for x := first - 1; x <= last+1; x++ {
			next[x] = below(line[x], line[x-2]+line[x-1]+line[x+1]+line[x+2])
		}
		line, next = next, line
	}
	return "other"
}

// below is the rule: a blank cell fills on 2 or 3 neighbours, and a filled one stays on 2 or 4.
func below(cell, neighbours byte) byte {
	if neighbours == 2 || cell == 0 && neighbours == 3 || cell == 1 && neighbours == 4 {
		return 1
	}
	return 0
}
