package store_test

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/storetest"
	"github.com/gridbot/gridbot/internal/testenv"
)

// startPgBouncer returns a function that turns a URL of the test server into one
// through a pooler in transaction mode, where all clients share two sessions in turn.
func startPgBouncer(t *testing.T, direct string) func(direct string) string {
	program := testenv.Program(t, "pgbouncer", "/usr/sbin/pgbouncer")
	server, err := pgconn.ParseConfig(direct)
	if err != nil {
		t.Fatal(err)
	}
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	_ = free.Close()
	target := fmt.Sprintf("host=%s port=%d user=%s", server.Host, server.Port, server.User)
	if server.Password != "" {
		target += " password='" + server.Password + "'"
	}
	settings := fmt.Sprintf(`[databases]
* = %s
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = %d
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 2
server_round_robin = 1
`, target, free.Addr().(*net.TCPAddr).Port)
	if os.Getuid() == 0 {
		settings += "user = nobody\n" // It refuses to run as root.
	}
	file := filepath.Join(t.TempDir(), "pgbouncer.ini")
	if err := os.WriteFile(file, []byte(settings), 0o600); err != nil {
		t.Fatal(err)
	}
	startUntilLogged(t, exec.Command(program, file), "process up")
	return func(direct string) string {
		address, _ := url.Parse(direct) // storetest made it
		address.Host = free.Addr().String()
		return address.String()
	}
}

// startUntilLogged runs a server until the test ends, and waits for a phrase in its log.
func startUntilLogged(t *testing.T, server *exec.Cmd, phrase string) {
	log, err := server.StderrPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = server.Process.Kill()
		_ = server.Wait()
	})
	for lines := bufio.NewScanner(log); lines.Scan(); {
		if strings.Contains(lines.Text(), phrase) {
			go io.Copy(io.Discard, log) //nolint:errcheck // It ends with the server.
			return
		}
		t.Log(lines.Text())
	}
	t.Fatalf("%s ended at its start", server.Path)
}

func TestTheStoreWorksBehindPgBouncer(t *testing.T) {
	full, empty := storetest.Postgres(t), storetest.Postgres(t)
	pooled := startPgBouncer(t, full)
	release1, err := os.ReadFile("testdata/1.db")
	if err != nil {
		t.Fatal(err)
	}
	source := storetest.SQLite(t)
	if err := os.WriteFile(source, release1, 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := store.Copy(t.Context(), source, pooled(full)); err != nil {
		t.Fatal(err)
	}
	want := storetest.Read(t, storetest.Open(t, full), (*store.Tx).Dump)
	if len(want["contests"]) == 0 {
		t.Fatal("the copy is not in the schema that the URL names")
	}

	// Three processes, on two schemas, take turns in the same sessions.
	reader := storetest.Open(t, pooled(full))
	writers := []*store.Store{storetest.Open(t, pooled(empty)), storetest.Open(t, pooled(empty))}
	for turn := range 6 {
		storetest.Write(t, writers[turn%2], func(tx *store.Tx) {
			id := tx.NextID("turns")
			if id != int64(turn+1) {
				t.Errorf("turn %d got the number %d", turn, id)
			}
		})
		if !reflect.DeepEqual(storetest.Read(t, reader, (*store.Tx).Dump), want) {
			t.Fatal("the data differs through the pooler")
		}
	}
}
