// Package slice has what package slices lacks.
package slice

import (
	"fmt"
	"slices"
	"strings"
)

// Map returns what a function makes of each item, or nil if there is none.
func Map[T, U any](items []T, convert func(T) U) []U {
	converted := slices.Grow([]U(nil), len(items))
	for _, item := range items {
		converted = append(converted, convert(item))
	}
	return converted
}

// Join prints the items with a separator between them.
func Join[T any](items []T, separator string) string {
	return strings.Join(Map(items, func(item T) string { return fmt.Sprint(item) }), separator)
}

// Lines prints each item on a line of its own.
func Lines[T any](items []T) string {
	var lines strings.Builder
	for _, item := range items {
		fmt.Fprintln(&lines, item)
	}
	return lines.String()
}

// Indexes returns the index of each item that matches.
func Indexes[T any](items []T, matches func(T) bool) (indexes []int) {
	for i, item := range items {
		if matches(item) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// Differences returns the indexes at which a list differs from another, which is at least as long.
func Differences[T comparable](items, others []T) (indexes []int) {
	for i, item := range items {
		if item != others[i] {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// Toggle takes an item out of a list, or appends it if it is not there.
func Toggle[T comparable](items []T, item T) []T {
	if i := slices.Index(items, item); i >= 0 {
		return slices.Delete(items, i, i+1)
	}
	return append(items, item)
}
