// Package play lets a member open a task, work on its board and answer it, in any mode of play.
//
// A [Mode], such as practice or a contest, decides who may see a task and what an answer counts for. The service asks
// it on every request, keeps the boards, and treats a checked board and a typed answer alike.
package play

import (
	"bytes"
	"cmp"
	"context"
	"strconv"
	"strings"
	"time"

	"github.com/gridbot/gridbot/internal/cache"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/text"
)

// An Actor is a member at the moment at which they act.
type Actor struct {
	User chat.User
	// Server is empty in a DM.
	Server, Channel string
	// Interaction is the same if Discord delivers a request twice.
	Interaction string
	At          time.Time
	// Readers tells who can see a channel of the server.
	Readers func(ctx context.Context, channel string) (chat.Readers, error)
}

// A Ref names a task. Boards are stored under it, so a mode may never change its name or how it names a task.
type Ref struct {
	Mode string
	// Task is the mode's name for the task, with a space between its parts.
	Task string
	// Server is set if the task belongs to one.
	Server string
	// Secret is set for a game that is made up on the spot. Each of those has a board of its own.
	Secret string
}

// NewRef names a task of a mode.
func NewRef(mode string, parts ...string) Ref { return Ref{Mode: mode, Task: strings.Join(parts, " ")} }

// Parts returns what was given to [NewRef].
func (r Ref) Parts() []string { return strings.Fields(r.Task) }

// Part returns one of the parts, or "".
func (r Ref) Part(i int) string {
	if parts := r.Parts(); i < len(parts) {
		return parts[i]
	}
	return ""
}

// Number returns one of the parts as a number, or 0.
func (r Ref) Number(i int) int {
	n, _ := strconv.Atoi(r.Part(i))
	return n
}

// A Mode reads what it has stored about a member and a task. It shares the transaction in which the board is read,
// so anything slow, and any write, waits for [Turn.Open]. [Practice] stores nothing, and may get no transaction.
type Mode func(tx *store.Tx, by Actor, ref Ref) (Turn, error)

// A Turn is one member at one task, for the length of one request.
type Turn interface {
	// Open returns a mistake if the member may not see the task. The argument shown is false if the request only
	// hands in an answer.
	Open(ctx context.Context, shown bool) (Access, error)
	// Submit judges an answer to the opened task, and records what it counts for.
	Submit(ctx context.Context, asked task.Task, answer Answer) (Result, error)
}

// Access is what a member may do with a task that they can see.
type Access struct {
	// Ref is the task's exact name. A member has one board for it.
	Ref Ref
	// Make makes the task, which can take longer than a tap may. Key, if set, lets the service keep it.
	// It must differ between any two tasks of the mode, so a task that a host can correct has none.
	Make func() (task.Task, error)
	Key  string
	// Assisted boards point at contradictions and give hints.
	Assisted bool
	// Refusal is the mistake that says why the member may not type an answer now, if there is one.
	Refusal error
	// Closed is set if the board takes no more moves.
	Closed bool
}

// An Answer is typed, uploaded or taken from a board.
type Answer struct {
	// ID is the same when the same request, or the same answer on one board, comes again.
	ID   string
	Text string
	// File, if it has a name, counts instead of Text.
	File chat.Upload
	// Game is the board that the answer comes from, if any.
	Game *task.Game
	// Source is the program that a jury marks. With Consent, everyone may see it after the end.
	Source  chat.Upload
	Consent bool
}

// A Result is the verdict on an answer, with only as much of it as the member may see.
type Result struct {
	task.Verdict
	// Repeated is set for a wrong answer that was sent before, and so cost nothing.
	Repeated bool
	// Done is set if nothing is left to do at the task.
	Done bool
}

// A State is how a task stands for a member after a request.
type State struct {
	Access
	Turn Turn
	Task task.Task
	// Board is the ID of the member's board, and Game its moves, if the request was about one.
	Board string
	Game  *task.Game
	// Taps counts the taps that changed the board, and Took is the time from its opening to the last of them.
	Taps int
	Took time.Duration
	// Note is a hint, or says why the board's answer was not judged.
	Note string
	// Result is set if an answer was judged.
	Result *Result
}

// A Service is safe for concurrent use, and any number may share a database.
type Service struct {
	store *store.Store
	modes map[string]Mode
	tasks *cache.Cache[[2]string, task.Task]
}

// taskBytes is a guess at the memory of a task, beside its input.
const taskBytes = 16 << 10

// New returns a service for some modes, by their names.
func New(s *store.Store, modes map[string]Mode) *Service {
	return &Service{s, modes, cache.New[[2]string, task.Task](16<<20, time.Hour)}
}

// Open returns a task, or a mistake if the member may not see it.
func (s *Service) Open(ctx context.Context, by Actor, ref Ref) (State, error) {
	turn, err := s.turn(ctx, by, ref)
	if err != nil {
		return State{}, err
	}
	return s.open(ctx, turn, true)
}

func (s *Service) turn(ctx context.Context, by Actor, ref Ref) (Turn, error) {
	if ref.Mode == Practice { // so that it works while the database is down
		return s.read(nil, by, ref)
	}
	return store.Get(ctx, s.store, func(tx *store.Tx) (Turn, error) { return s.read(tx, by, ref) })
}

func (s *Service) read(tx *store.Tx, by Actor, ref Ref) (Turn, error) {
	mode, known := s.modes[ref.Mode]
	if !known {
		return nil, ErrGone
	}
	return mode(tx, by, ref)
}

func (s *Service) open(ctx context.Context, turn Turn, shown bool) (State, error) {
	access, err := turn.Open(ctx, shown)
	if err != nil {
		return State{}, err
	}
	key := [2]string{access.Ref.Mode, access.Key}
	asked, kept := s.tasks.Get(key)
	if !kept {
		if asked, err = access.Make(); err != nil {
			return State{}, err
		}
		if access.Key != "" {
			s.tasks.Put(key, asked, taskBytes+len(asked.Input))
		}
	}
	return State{Access: access, Turn: turn, Task: asked}, nil
}

// Submit judges an answer that was typed or uploaded. One that cannot be read is a mistake, and costs no try.
// The state has the task even then.
func (s *Service) Submit(ctx context.Context, by Actor, ref Ref, answer Answer) (State, error) {
	turn, err := s.turn(ctx, by, ref)
	if err != nil {
		return State{}, err
	}
	state, err := s.open(ctx, turn, false)
	if err != nil {
		return state, err
	}
	answer.ID = by.Interaction
	if answer.Text, err = answer.Read(); err != nil {
		return state, cmp.Or(state.Refusal, Unreadable(err))
	}
	result, err := state.Turn.Submit(ctx, state.Task, answer)
	state.Result = &result
	return state, err
}

// Read returns the answer as valid UTF-8. An empty one is a mistake.
func (a Answer) Read() (string, error) {
	if a.File.Name != "" {
		var err error
		if a.Text, err = text.ReadAll(bytes.NewReader(a.File.Data)); err != nil {
			return "", mistake.In("in "+a.File.Name, err)
		}
	}
	if strings.TrimSpace(a.Text) == "" {
		return "", mistake.New("the answer is empty")
	}
	return a.Text, nil
}

// Unreadable adds to the mistake in an answer that it costs no try. Other errors pass unchanged.
func Unreadable(err error) error {
	return mistake.In("I could not read that, so it does not count as a try", err)
}
