package store_test

import (
	"bytes"
	"errors"
	"io"
	"net"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

func checkTrouble(t *testing.T, err error, want store.Trouble) {
	t.Helper()
	if got, ok := errors.AsType[*store.UnavailableError](err); !ok || got.Trouble != want {
		t.Fatalf("got %v, want a database that is %s", err, want)
	}
}

func TestALockedDatabaseRefusesWritesAndStillReads(t *testing.T) {
	t.Parallel()
	storetest.EachURL(t, func(t *testing.T, url string) {
		t.Parallel()
		holder := storetest.Open(t, url)
		var s *store.Store
		storetest.Update(t, holder, func(*store.Tx) error {
			s = storetest.Open(t, url)
			checkTrouble(t, s.Update(t.Context(), saveRole("7")), store.Locked)
			return s.Ping(t.Context())
		})
		s.AwaitLockout()
		storetest.Update(t, s, saveRole("7"))
	})
}

func TestAFullDatabaseStoresNothingAndRecovers(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		fill, free := `PRAGMA max_page_count = 1`, `PRAGMA max_page_count = 100000`
		if s.IsPostgres() {
			fill = `
				CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
				CREATE CONSTRAINT TRIGGER at_commit AFTER INSERT ON servers INITIALLY DEFERRED
				FOR EACH ROW EXECUTE FUNCTION no_room()`
			free = `DROP TRIGGER at_commit ON servers`
		}
		large := saveRole(strings.Repeat("x", 100_000))
		s.UseOneConnection()
		execute(t, s, fill)
		checkTrouble(t, s.Update(t.Context(), large), store.Full)
		if settingsOf(t, s, "1").PingRole != "" {
			t.Error("the refused write was stored")
		}
		execute(t, s, free)
		storetest.Update(t, s, large)
	})
}

func TestAFailureJustBeforeACommitIsReportedAsItself(t *testing.T) {
	s := storetest.Open(t, storetest.Postgres(t))
	checkTrouble(t, s.Write(t.Context(), func(tx *store.Tx) {
		tx.Exec(`
			CREATE FUNCTION txid_current_if_assigned() RETURNS BIGINT LANGUAGE plpgsql AS 'BEGIN RAISE out_of_memory; END';
			SELECT set_config('search_path', current_schema() || ', pg_catalog', true)`)
	}), store.Unreachable)
}

func TestPostgresMayBeAwayAtTheStartAndLater(t *testing.T) {
	line, url := newLine(t, storetest.Postgres(t))
	line.set(cut)
	s := storetest.Open(t, url)
	err := s.Ping(t.Context())
	checkTrouble(t, err, store.Unreachable)
	if strings.Contains(err.Error(), line.password) {
		t.Errorf("the password is in %q", err)
	}

	line.set(working)
	storetest.Update(t, s, saveRole("7"))

	checkTrouble(t, s.Update(t.Context(), func(tx *store.Tx) error {
		defer line.set(cut) // just before the commit
		return saveRole("8")(tx)
	}), store.Unreachable)

	line.set(working)
	if got := settingsOf(t, s, "1").PingRole; got != "7" {
		t.Errorf("got role %q, want 7", got)
	}
}

func TestASilentPostgresIsGivenUp(t *testing.T) {
	line, url := newLine(t, storetest.Postgres(t))
	s := storetest.Open(t, url)
	line.set(silent)
	s.SetStepTimeout(50 * time.Millisecond)
	checkTrouble(t, s.Update(t.Context(), saveRole("7")), store.Unreachable)
	checkTrouble(t, s.Ping(t.Context()), store.Unreachable)
	line.set(cut)
}

func TestACommitWhoseAnswerIsLostCountsOnce(t *testing.T) {
	line, url := newLine(t, storetest.Postgres(t))
	s := storetest.Open(t, url)
	answer := runningContest(t, s, "1")
	counts := func(interaction string, want int) {
		t.Helper()
		if e, err := answer(interaction, "wrong"); err != nil || e.Seq != want {
			t.Fatalf("got event %d and %v, want event %d", e.Seq, err, want)
		}
	}

	line.dropAfterCommit(working)
	counts("first", 1)

	line.dropAfterCommit(cut)
	s.SetStepTimeout(2 * time.Second)
	if _, err := answer("second", "wrong"); !errors.Is(err, store.ErrUnconfirmed) {
		t.Fatalf("got %v while the database stays away", err)
	}
	line.set(working)
	counts("second, sent again", 2)
	counts("third", 3)
}

type lineState int

const (
	working lineState = iota
	silent
	cut
)

// A line relays to the test's PostgreSQL, until it is told to fail.
type line struct {
	password string

	mu    sync.Mutex
	state lineState
	conns []net.Conn
	// afterCommit, if set, is the state once the answer to the next write's COMMIT has been dropped.
	afterCommit *lineState
}

func newLine(t *testing.T, database string) (*line, string) {
	t.Helper()
	address, err := url.Parse(database)
	if err != nil || address.Port() == "" {
		t.Fatal("TEST_DATABASE_URL must name a host and a port")
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	l := &line{password: "hunter2"}
	if password, ok := address.User.Password(); ok {
		l.password = password
	}
	t.Cleanup(func() { _ = listener.Close(); l.set(cut) })
	go l.serve(listener, address.Host)
	address.Host = listener.Addr().String()
	query := address.Query()
	query.Set("sslmode", "disable") // so that the line can tell a COMMIT
	address.RawQuery = query.Encode()
	address.User = url.UserPassword(address.User.Username(), l.password)
	return l, address.String()
}

func (l *line) serve(listener net.Listener, target string) {
	for {
		client, err := listener.Accept()
		if err != nil {
			return
		}
		server, err := net.Dial("tcp", target)
		if err != nil {
			_ = client.Close()
			continue
		}
		l.mu.Lock()
		l.conns = append(l.conns, client, server)
		l.mu.Unlock()
		go l.relay(server, client)
		go l.relay(client, server)
	}
}

func (l *line) relay(to io.WriteCloser, from io.ReadCloser) {
	defer func() { _, _ = to.Close(), from.Close() }()
	buffer := make([]byte, 4096)
	wrote := false
	for {
		n, err := from.Read(buffer)
		wrote = bytes.Contains(buffer[:n], []byte("INSERT 0")) || wrote
		committed := bytes.Contains(buffer[:n], []byte("COMMIT\x00"))
		l.mu.Lock()
		state := l.state
		if wrote && committed && l.afterCommit != nil {
			state, l.state, l.afterCommit = cut, *l.afterCommit, nil
		}
		wrote = wrote && !committed
		l.mu.Unlock()
		if err != nil || state == cut {
			return
		}
		if state == working {
			_, _ = to.Write(buffer[:n])
		}
	}
}

func (l *line) set(state lineState) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.state = state
	if state == cut {
		for _, conn := range l.conns {
			_ = conn.Close()
		}
	}
}

func (l *line) dropAfterCommit(then lineState) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.afterCommit = &then
}
