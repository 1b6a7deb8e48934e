//go:build unix

package store

import "syscall"

// checkWritable asks for the permission without using it.
func checkWritable(path string) error {
	const write = 2 // W_OK
	return syscall.Access(path, write)
}
