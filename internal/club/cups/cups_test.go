package cups_test

import (
	"context"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/cups"
	"github.com/gridbot/gridbot/internal/club/duels"
	"github.com/gridbot/gridbot/internal/club/play"
	"github.com/gridbot/gridbot/internal/club/referee"
	"github.com/gridbot/gridbot/internal/club/seasons"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/knockout"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/outbox"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

const server = "1"

// A club is a server whose bot can be cut off in the middle of a transaction.
type club struct {
	chat.Channels
	t     *testing.T
	store *store.Store
	cups  cups.Service
	duels duels.Service
	now   time.Time
	posts []string
	// connected is zero while the bot is cut off from Discord.
	connected time.Time
	// refusal, if set, is what Discord says to each post.
	refusal error

	// The bot is killed when it has read the clock as many more times as fuse says.
	fuse  atomic.Int64
	kill  context.CancelFunc
	kills int
	// random, if set, lights the fuse.
	random *rand.Rand
}

type view struct{}

func (view) Message(duels.Duel) chat.Reply                         { return chat.Reply{Text: "duel"} }
func (view) Accepted(duels.Duel) chat.Reply                        { return chat.Reply{Text: "accepted"} }
func (view) Replay(duels.Duel, []duels.Steps) ([]chat.File, error) { return nil, nil }
func (view) Post(store.Cup) chat.Reply                             { return chat.Reply{Text: "cup"} }
func (view) Ruling(store.Cup, store.CupAct) chat.Reply             { return chat.Reply{Text: "ruling"} }
func (view) MoreTime(store.Cup, int) chat.Reply                    { return chat.Reply{Text: "more time"} }
func (view) MoreTimeToJoin(store.Cup) chat.Reply                   { return chat.Reply{Text: "more time to join"} }
func (view) Ending(store.Cup) chat.Reply                           { return chat.Reply{Text: "ending"} }
func (view) Match(_ store.Cup, n int) chat.Reply                   { return chat.Reply{Text: fmt.Sprint("match ", n)} }

func (c *club) Post(_ context.Context, post chat.Post) (string, error) {
	if c.refusal != nil {
		return "", c.refusal
	}
	c.posts = append(c.posts, post.Reply.Text)
	return "1", nil
}

func (c *club) ConnectedSince(string) time.Time { return c.connected }

func (*club) Edit(context.Context, string, chat.Post) error { return nil }

func newClub(t *testing.T, s *store.Store) *club {
	c := &club{t: t, store: s, now: time.Date(2027, 1, 1, 12, 0, 0, 0, time.UTC)}
	c.connected = c.now.Add(-time.Hour)
	c.restart()
	return c
}

func (c *club) clock() time.Time {
	if c.fuse.Add(-1) == 0 {
		c.kill()
	}
	return c.now
}

func (c *club) restart() {
	log := slog.New(slog.DiscardHandler)
	tracker := duels.Tracker{Store: c.store, Now: c.clock, Log: log, View: view{}}
	c.cups = cups.Service{Store: c.store, Now: c.clock, Log: log, View: view{}, Duels: tracker}
	c.duels = duels.Service{Tracker: tracker, Referee: referee.New(referee.Config{
		Store: c.store, Now: c.clock, Log: log, Due: (*store.Tx).DueDuels, Workers: 1,
		Listeners: []referee.Listener{tracker.Track, c.cups.Follow},
	})}
}

// do runs some work, and again after a restart if it was killed.
func (c *club) do(work func(context.Context) error) {
	c.t.Helper()
	ctx, cancel := context.WithCancel(c.t.Context())
	defer cancel()
	if c.kill = cancel; c.random != nil {
		c.fuse.Store(1 + c.random.Int64N(8))
	}
	err := work(ctx)
	if c.fuse.Store(0); err != nil && ctx.Err() != nil {
		c.kills++
		c.restart()
		err = work(c.t.Context())
	}
	if err != nil {
		c.t.Fatal(err)
	}
}

func (c *club) pass(d time.Duration) {
	c.t.Helper()
	c.deliver()
	c.now = c.now.Add(d)
	c.do(func(ctx context.Context) error { return c.duels.Referee.Tick(ctx) })
	c.do(func(ctx context.Context) error { return c.cups.Tick(ctx, c) })
}

func (c *club) deliver() {
	c.t.Helper()
	sender := outbox.Sender{Store: c.store, Now: func() time.Time { return c.now }, Log: c.cups.Log}
	if err := sender.Flush(c.t.Context(), c); err != nil {
		c.t.Fatal(err)
	}
}

func (c *club) actor(user string) play.Actor {
	return play.Actor{User: chat.User{ID: user, Name: user}, At: c.now}
}

func (c *club) publish() (store.CupKey, error) {
	draft := store.Cup{Server: server, Channel: "2", Season: "Spring", Start: c.now.Add(time.Hour), Round: cups.MinRound}
	draft, err := c.cups.Draft(c.t.Context(), draft, c.now)
	key := store.CupKey{Server: server, ID: draft.ID}
	if err == nil {
		_, err = c.cups.Publish(c.t.Context(), key, c.actor("host"))
	}
	return key, err
}

// open publishes a cup, which the users "p1", "p2" and so on join.
func (c *club) open(players int) store.CupKey {
	c.t.Helper()
	key, err := c.publish()
	if err != nil {
		c.t.Fatal(err)
	}
	for i := range players {
		c.do(func(ctx context.Context) error { return failure(c.cups.Join(ctx, key, c.actor(fmt.Sprint("p", i+1)))) })
	}
	return key
}

func (c *club) start(players int) store.CupKey {
	c.t.Helper()
	key := c.open(players)
	c.do(func(ctx context.Context) error { return failure(c.cups.Start(ctx, key, c.actor("host"))) })
	return key
}

func failure[T any](_ T, err error) error { return err }

func (c *club) refuses(err error, phrase string) {
	c.t.Helper()
	if !mistake.Is(err) || !strings.Contains(err.Error(), phrase) {
		c.t.Errorf("got %v, want a mistake with %q", err, phrase)
	}
}

func (c *club) load(key store.CupKey) store.Cup {
	return storetest.Get(c.t, c.store, func(tx *store.Tx) (store.Cup, error) { return tx.Cup(key.Server, key.ID) })
}

func (c *club) final(key store.CupKey) knockout.Match {
	return c.load(key).Bracket.Matches[knockout.Final]
}

func (c *club) ready(key store.CupKey, match int, users ...string) {
	c.t.Helper()
	for _, user := range users {
		c.do(func(ctx context.Context) error { return failure(c.cups.SetReady(ctx, key, c.actor(user), match, true)) })
	}
}

func (c *club) duel(number int) (d duels.Duel) {
	c.t.Helper()
	c.do(func(ctx context.Context) (err error) {
		d, err = c.duels.Load(ctx, server, number)
		return err
	})
	return d
}

func (c *club) giveUp(duel int, user string) {
	c.t.Helper()
	by, terms := c.actor(user), c.duel(duel).Terms
	by.Interaction = fmt.Sprint(duel, user)
	c.do(func(ctx context.Context) error { return failure(c.duels.Act(ctx, terms, by, history.Resigned)) })
}

func (c *club) forget(user string) {
	c.do(func(ctx context.Context) error { return failure(c.store.Forget(ctx, user, c.now)) })
}

func (c *club) champions() []string {
	return storetest.Read(c.t, c.store, func(tx *store.Tx) []string { return tx.Champions(server) })
}

func (c *club) points() map[string]int {
	points, service := map[string]int{}, seasons.Service{Store: c.store}
	all := storetest.Read(c.t, c.store, func(tx *store.Tx) []store.Season { return tx.Seasons(server) })
	c.do(func(ctx context.Context) error {
		table, err := service.Table(ctx, all[0])
		for _, row := range table.Rows {
			points[row.User] = row.Points
		}
		return err
	})
	return points
}

// A simulation plays a cup at random, and keeps its own account of who must go on.
type simulation struct {
	*club
	key     store.CupKey
	winners map[int]int // by match
	duels   int
	turns   int
}

// play acts out a waiting match: none, one or both come, and then one gives up or neither answers.
func (s *simulation) play(cup store.Cup, n int) {
	seeds := cup.Bracket.Matches[n].Seeds
	side := s.random.IntN(2)
	winner, loser := cup.Player(seeds[side]).User, cup.Player(seeds[1-side]).User
	s.winners[n] = seeds[side]
	way := s.random.IntN(6)
	if first := []int{4, 2, 1, 0}; s.turns < len(first) { // Even the smallest cup has a draw and a win.
		way = first[s.turns]
	}
	s.turns++
	switch way {
	case 0:
		s.winners[n] = seeds[0]
	case 1:
		s.ready(s.key, n, winner, winner)
	default:
		s.ready(s.key, n, winner, loser, winner)
		s.duels++
		if way < 4 {
			s.giveUp(s.load(s.key).Bracket.Matches[n].Duel(), loser)
		} else {
			s.winners[n] = seeds[0] // unless it is played again
		}
	}
}

func simulate(t *testing.T, db *store.Store, players int) {
	s := simulation{club: newClub(t, db), winners: map[int]int{}}
	s.random = rand.New(rand.NewPCG(uint64(players), 3))
	s.key = s.open(players + 1 - players/knockout.MaxPlayers)
	if players < knockout.MaxPlayers {
		s.forget(fmt.Sprint("p", players+1))
	}
	s.pass(time.Hour + knockout.Grace)
	forgotten := 0
	for cup := s.load(s.key); cup.Phase != store.CupFinished; cup = s.load(s.key) {
		for n, m := range cup.Bracket.Matches {
			switch {
			case !m.Waiting():
			case forgotten == 0 && players > 2 && len(s.winners) > 0:
				forgotten, s.winners[n] = m.Seeds[0], m.Seeds[1]
				s.forget(cup.Player(forgotten).User)
			default:
				s.play(cup, n)
			}
		}
		// The cup's job goes first, so that no match is offered before the clock moves and missed after it.
		s.deliver()
		s.now = s.now.Add(contest.DuelTime + time.Minute)
		s.do(func(ctx context.Context) error { return s.cups.Tick(ctx, s.club) })
		s.pass(0)
	}
	s.check(players, forgotten)
}

func (s *simulation) check(players, forgotten int) {
	t, cup := s.t, s.load(s.key)
	s.deliver()
	want, losses := []string{"cup", "ending"}, map[int]int{}
	for n, winner := range s.winners {
		m := cup.Bracket.Matches[n]
		if m.Winner != winner {
			t.Errorf("match %d is %+v, want seed %d to win", n, m, winner)
		}
		losses[m.Loser()]++
		want = append(want, slices.Repeat([]string{fmt.Sprint("match ", n)}, 1+m.Draws)...)
	}
	want = append(want, slices.Repeat([]string{"duel"}, s.duels)...)
	if !slices.Equal(slices.Sorted(slices.Values(s.posts)), slices.Sorted(slices.Values(want))) {
		t.Errorf("the posts are %q, want %q in any order", s.posts, want)
	}
	champion := cup.Bracket.Champion()
	if len(s.winners) != players-1 || len(losses) != players-1 || losses[champion] > 0 {
		t.Errorf("%d matches had the losers %v, and the champion is %d", len(s.winners), losses, champion)
	}
	user, points := cup.Player(champion).User, s.points()
	if !slices.Equal(s.champions(), []string{user}) || points[user] != 100 || len(points) != players-min(forgotten, 1) {
		t.Errorf("%s won, but the champions are %q and the season has %v", user, s.champions(), points)
	}
	if s.kills == 0 {
		t.Error("no kill cut anything short")
	}
	t.Logf("%d duels, %d kills", s.duels, s.kills)
}

func TestACupHasOneWinnerAndPlaysEachMatchOnce(t *testing.T) {
	for _, players := range []int{2, 5, 64} {
		t.Run(fmt.Sprint(players), func(t *testing.T) {
			storetest.Each(t, func(t *testing.T, s *store.Store) { simulate(t, s, players) })
		})
	}
}

func TestAMemberInTwoCupsPlaysOneMatchAfterTheOther(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		c := newClub(t, s)
		first, second := c.start(2), c.start(2)
		c.ready(first, knockout.Final, "p1", "p2")
		c.ready(second, knockout.Final, "p1", "p2")
		c.pass(cups.MinRound + time.Minute)
		if !c.final(second).Waiting() {
			t.Fatalf("the second match is %+v", c.final(second))
		}
		c.refuses(failure(c.cups.SetReady(t.Context(), second, c.actor("p1"), knockout.Final, false)), "you stay ready")
		c.giveUp(c.final(first).Duel(), "p1")
		c.pass(0)
		if d := c.duel(c.final(second).Duel()); !d.Pairing.Rated || d.Pairing.Sides[0].Rating.Losses != 1 {
			t.Errorf("the second duel has %+v", d.Pairing)
		}
		if seeds := c.load(c.start(3)).Players; seeds[0].User != "p2" || seeds[1].User != "p3" {
			t.Errorf("the winner and the newcomer should lead the seeds %+v", seeds)
		}
	})
}

func TestALateAnswerReopensTheFinal(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		c := newClub(t, s)
		key := c.start(2)
		c.ready(key, knockout.Final, "p1", "p2")
		d, inTime := c.duel(c.final(key).Duel()), c.actor("p2")
		solve := func(by play.Actor, number int) {
			asked, _ := d.Task(number, 0)
			c.do(func(ctx context.Context) error {
				return failure(c.duels.Referee.Submit(ctx, d.Contest, by, number, history.Content{Text: asked.Solution}))
			})
		}
		check := func(phase store.CupPhase, champion string) {
			t.Helper()
			got, points := strings.Join(c.champions(), ""), c.points()
			if c.load(key).Phase != phase || got != champion || champion == "" && len(points) > 0 {
				t.Errorf("the cup is %s, its champion %q, and the season has %v", c.load(key).Phase, got, points)
			}
		}
		solve(c.actor("p1"), 1)
		c.pass(contest.DuelTime + time.Minute)
		check(store.CupFinished, "p1")
		solve(inTime, 2)
		c.pass(time.Second)
		check(store.CupRunning, "")
		solve(inTime, 3)
		c.pass(time.Second)
		check(store.CupFinished, "p2")
	})
}

func TestWhatIsSentInTimeCountsASecondLate(t *testing.T) {
	c, ctx := newClub(t, storetest.Open(t, storetest.SQLite(t))), t.Context()
	key := c.open(1)
	c.pass(time.Hour - time.Millisecond)
	inTime := c.actor("p2")
	c.pass(time.Second)
	c.refuses(failure(c.cups.Join(ctx, key, c.actor("p3"))), "already started")
	c.do(func(ctx context.Context) error { return failure(c.cups.Join(ctx, key, inTime)) })
	c.pass(knockout.Grace)
	c.pass(cups.MinRound - time.Millisecond)
	inTime = c.actor("p2")
	c.pass(time.Second)
	c.do(func(ctx context.Context) error {
		return failure(c.cups.SetReady(ctx, key, inTime, knockout.Final, true))
	})
	if c.pass(knockout.Grace); c.final(key).Winner != 2 {
		t.Errorf("the final is %+v", c.final(key))
	}
}

func TestNobodyForfeitsAMatchThatTheyCouldNotAnswer(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		c := newClub(t, s)
		var key store.CupKey
		waits := func(d time.Duration, posts ...string) {
			t.Helper()
			c.pass(d)
			if c.deliver(); !c.final(key).Waiting() || !slices.Equal(c.posts, posts) {
				t.Fatalf("the final is %+v, after the posts %q", c.final(key), c.posts)
			}
			c.posts = nil
		}
		forfeits := func(d time.Duration) {
			t.Helper()
			c.pass(d)
			if c.deliver(); c.final(key).Winner != 2 {
				t.Fatalf("the final is %+v", c.final(key))
			}
			c.posts = nil
		}
		for _, outage := range []time.Duration{cups.MinRound - time.Minute, 5 * time.Hour} {
			key = c.start(2)
			c.ready(key, knockout.Final, "p2")
			c.connected = time.Time{}
			waits(outage, "cup", "match 1")
			c.connected = c.now
			waits(2*time.Minute, "more time")
			waits(cups.MinRound - 2*time.Minute)
			forfeits(knockout.Grace)
		}

		key = c.open(2)
		c.deliver()
		c.refusal = chat.Refusal("it may not post")
		c.do(func(ctx context.Context) error { return failure(c.cups.Start(ctx, key, c.actor("host"))) })
		c.ready(key, knockout.Final, "p2")
		waits(time.Hour, "cup")
		waits(time.Hour)
		c.refusal, c.now = nil, c.now.Add(5*time.Minute)
		waits(5*time.Minute+knockout.Grace, "match 1", "more time")
		forfeits(5 * time.Minute)

		c.refusal = chat.Rejection{Reason: "AutoMod blocked it"}
		key = c.start(2)
		c.ready(key, knockout.Final, "p2")
		waits(time.Hour)
		c.deliver()
		c.refusal = nil
		waits(time.Hour, "match 1")
		waits(cups.MinRound - time.Second)
		forfeits(time.Second + knockout.Grace)
	})
}

func TestJoiningOutlastsAnOutage(t *testing.T) {
	c := newClub(t, storetest.Open(t, storetest.SQLite(t)))
	other, key := c.start(2), c.open(1)
	joining := func(d time.Duration) bool {
		c.pass(d)
		return c.load(key).Phase == store.CupJoining
	}
	c.pass(time.Minute)
	c.ready(other, knockout.Final, "p1", "p2")
	c.connected = time.Time{}
	if !joining(2 * time.Hour) { // The end of the other cup's duel does not start this one.
		t.Fatalf("during the outage, the cup is %s", c.load(key).Phase)
	}
	c.connected = c.now
	if !joining(0) || !joining(cups.MinRound-time.Second) || !slices.Contains(c.posts, "more time to join") {
		t.Fatalf("the cup is %s, after the posts %q", c.load(key).Phase, c.posts)
	}
	c.do(func(ctx context.Context) error { return failure(c.cups.Join(ctx, key, c.actor("p2"))) })
	if c.pass(time.Second + knockout.Grace); !c.final(key).Waiting() {
		t.Errorf("the cup is %s", c.load(key).Phase)
	}
}

func TestAnOutageOfTheDatabaseMovesADeadline(t *testing.T) {
	storetest.OnFakeTime(t, func(t *testing.T, s *store.Store) {
		c := newClub(t, s)
		pass := func(d time.Duration) {
			time.Sleep(d)
			c.pass(d)
		}
		key := c.start(2)
		c.ready(key, knockout.Final, "p2")
		pass(8 * time.Minute)
		_ = s.Update(t.Context(), func(*store.Tx) error { return &store.UnavailableError{Trouble: store.Full} })
		back := c.now
		pass(3 * time.Minute)
		if c.deliver(); !c.final(key).Deadline.Equal(back.Add(cups.MinRound)) || !slices.Contains(c.posts, "more time") {
			t.Fatalf("the final is %+v, after the posts %q", c.final(key), c.posts)
		}
		if pass(7*time.Minute + knockout.Grace); c.final(key).Winner != 2 {
			t.Errorf("the final is %+v", c.final(key))
		}
	})
}

func TestACupIsCancelledOnceItsPostsFindTheChannelGone(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		c := newClub(t, s)
		c.refusal = chat.ErrChannelGone
		key := c.start(2)
		if c.pass(time.Hour); c.load(key).Phase != store.CupCancelled {
			t.Errorf("the cup is %s", c.load(key).Phase)
		}
	})
}

func TestAMatchIsRatedPastThePairsDailyLimit(t *testing.T) {
	c := newClub(t, storetest.Open(t, storetest.SQLite(t)))
	for range duels.RatedPerDay + 1 {
		key := c.start(2)
		c.ready(key, knockout.Final, "p1", "p2")
		c.giveUp(c.final(key).Duel(), "p2")
		c.pass(time.Second)
	}
	if rating, err := c.duels.Rating(t.Context(), server, "p1"); err != nil || rating.Wins != duels.RatedPerDay+1 {
		t.Errorf("the winner has %+v: %v", rating, err)
	}
}

func TestARulingsReasonIsExportedAndForgottenWithEitherPlayer(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		c := newClub(t, s)
		for _, user := range []string{"p2", "p3"} {
			key, reason := c.start(3), user+" is ill"
			if _, err := c.cups.Award(t.Context(), key, c.actor("host"), 3, 2, reason); err != nil {
				t.Fatal(err)
			}
			notes := storetest.Read(t, s, func(tx *store.Tx) store.Member { return tx.Member(user) }).Cups
			if acts := notes[len(notes)-1].Acts; len(acts) != 1 || acts[0].Reason != reason {
				t.Errorf("the export of %s has the acts %+v", user, acts)
			}
			for _, step := range [][2]string{{"p1", reason}, {user, ""}} {
				c.forget(step[0])
				if ruling := c.load(key).Acts[2]; ruling.Reason != step[1] || ruling.Name != "host" {
					t.Errorf("once %s is forgotten, the ruling is %+v", step[0], ruling)
				}
			}
			c.forget("p3")
		}
	})
}

func TestLimits(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		c, ctx := newClub(t, s), t.Context()
		full, lonely := c.open(knockout.MaxPlayers), c.open(1)
		c.refuses(failure(c.cups.Join(ctx, full, c.actor("p65"))), "is full")
		c.refuses(failure(c.cups.Join(ctx, store.CupKey{Server: "other", ID: lonely.ID}, c.actor("p2"))), "no longer kept")
		c.refuses(failure(c.cups.Start(ctx, lonely, c.actor("host"))), "at least 2")
		c.refuses(failure(c.cups.Cancel(ctx, full, c.actor("host"), strings.Repeat("x", 301))), "up to 300")
		for range 3 {
			c.open(0)
		}
		c.refuses(failure(c.publish()), "at most 5")
		if c.pass(time.Hour + knockout.Grace); c.load(lonely).Phase != store.CupTooFew {
			t.Errorf("a cup of one is %s", c.load(lonely).Phase)
		}
		c.open(0)

		storetest.Write(t, s, func(tx *store.Tx) { tx.MarkRemoved(server, c.now) })
		if c.pass(time.Hour); c.load(full).Phase != store.CupCancelled {
			t.Errorf("without the bot, the cup is %s", c.load(full).Phase)
		}
		storetest.Write(t, s, func(tx *store.Tx) { tx.DeleteServer(server) })
		c.refuses(failure(c.cups.Load(ctx, full)), "no longer kept")
	})
}

func TestAnOpenCupMovesToTheNextSeason(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		c, service := newClub(t, s), seasons.Service{Store: s}
		key, spring := c.start(2), store.Season{Server: server, Name: "Spring"}
		c.refuses(failure(service.Close(t.Context(), spring, "", "")), "is under way")
		if err := failure(service.Close(t.Context(), spring, "", "Summer")); err != nil || c.load(key).Season != "Summer" {
			t.Errorf("the cup counts in %q: %v", c.load(key).Season, err)
		}
	})
}
