//go:build !unix

package store

import "os"

// checkWritable can tell here only whether the path exists.
func checkWritable(path string) error {
	_, err := os.Stat(path)
	return err
}
