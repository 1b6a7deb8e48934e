package commands_test

import (
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/gridbot/gridbot/commands"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/daily"
	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

type noMemory struct{}

func (noMemory) Keep(string, string)  {}
func (noMemory) Recall(string) string { return "" }
func (noMemory) Forget()              {}

// contestBoard opens the member's board for the first task of the arena's latest contest.
func (a *arena) contestBoard(t *testing.T) (*tapper, standin.Message) {
	t.Helper()
	asked, err := storetest.Load(t, a.store, a.terms).Task(1, a.terms.Player(a.Member.User.ID))
	if err != nil {
		t.Fatal(err)
	}
	question := a.Wait(a.Member.Run("contest task", standin.Opt("task", 1))).Message
	return playOn(t, a.Rig, a.Member, question, asked), question
}

func TestATapTakesTwoTransactionsAndACheckFour(t *testing.T) {
	t.Parallel()
	for mode, c := range map[string]struct {
		solve   func(*testing.T, *arena)
		verdict string
	}{
		"practice": {func(t *testing.T, a *arena) {
			practise(t, a.Rig, a.Member, "rotate", task.Logic).deduce(100)
		}, "Right!"},
		"daily": {func(t *testing.T, a *arena) {
			day := daily.On(a.Config.Now(), time.UTC)
			if day.Format("Monday") == "Wednesday" { // which has no Check
				day--
			}
			_, asked := dailyPuzzle(t, daily.Service{Store: a.store, Now: a.Config.Now}, a.Member, day)
			question := a.Wait(a.Member.Run("daily", standin.Opt("date", day.String())))
			playOn(t, a.Rig, a.Member, question.Message, asked).deduce(100)
		}, "Your streak is 1 day"},
		"contest": {func(t *testing.T, a *arena) {
			a.host("sprint", "rotate")
			player, _ := a.contestBoard(t)
			player.deduce(100)
		}, "Accepted"},
		"duel": {func(_ *testing.T, a *arena) { a.startDuel(a.Member, a.Moderator).fill(a.Member, 1) }, "You took task 1"},
	} {
		t.Run(mode, func(t *testing.T) {
			t.Parallel()
			a := newArena(t, bottest.Options{})
			c.solve(t, a)
			a.Stop() // The handlers are called directly, so that no job's transactions are counted.
			actions := map[string]chat.Handler{}
			env := commands.Env{Store: a.store, Now: a.Config.Now, Log: slog.New(slog.DiscardHandler)}
			for _, command := range commands.New(env).Commands {
				for _, action := range command.Actions {
					actions[action.Name] = action.Run
				}
			}
			press := func(action string, args ...string) (text string, transactions int64) {
				before := a.store.Transactions()
				reply, err := actions[action](t.Context(), &chat.Request{
					ID: action, Time: a.Config.Now().Add(2 * time.Minute), User: chat.User{ID: a.Member.User.ID},
					GuildID: a.Guild.ID, ChannelID: a.Channel.ID, Private: true, Args: args, Memory: noMemory{},
				})
				if err != nil {
					t.Fatal(err)
				}
				return reply.Text, a.store.Transactions() - before
			}
			game := storetest.Read(t, a.store, func(tx *store.Tx) []store.Game {
				return tx.Games(a.Member.User.ID)
			})[0]
			steps := strings.Fields(game.Steps)

			press("board-undo", game.ID) // This also loads a contest into the new process.
			if _, count := press("board-key", game.ID, steps[len(steps)-1]); count > 2 {
				t.Errorf("a tap takes %d transactions", count)
			}
			if text, count := press("board-check", game.ID); count > 4 || !strings.Contains(text, c.verdict) {
				t.Errorf("a Check takes %d transactions, and says %q", count, text)
			}
		})
	}
}

func TestAVoidedTasksBoardNeitherOpensNorMoves(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	a.host("sprint", "rotate")
	player, question := a.contestBoard(t)
	player.deduce(1)
	a.Says(a.Wait(a.Moderator.Run("host void", standin.Opt("task", 1))), "void")
	a.Refuses(a.Member.Press(question, "Play"), "is void")
	for _, label := range []string{"Undo", "Check", "Rule"} {
		a.Refuses(a.Member.Press(player.board, label), "is void")
	}
}
