package commands_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"runtime/debug"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/gridbot/gridbot/bot"
	"github.com/gridbot/gridbot/internal/club/daily"
	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
	"github.com/gridbot/gridbot/internal/job"
	"github.com/gridbot/gridbot/internal/store/storetest"
	"github.com/gridbot/gridbot/internal/testenv"
)

// A fileClock is one that processes share: the time is a file's time of modification.
type fileClock string

func (c fileClock) now() time.Time {
	info, err := os.Stat(string(c))
	if err != nil {
		panic(err)
	}
	return info.ModTime()
}

func (c fileClock) set(now time.Time) {
	if err := os.Chtimes(string(c), now, now); err != nil {
		panic(err)
	}
}

// waker returns a waker that is woken whenever the clock is set, for as long as the process lives.
func (c fileClock) waker() *job.Waker {
	waker := new(job.Waker)
	go func() {
		var last time.Time
		for range time.Tick(5 * time.Millisecond) {
			if now := c.now(); !now.Equal(last) {
				last = now
				waker.Wake()
			}
		}
	}()
	return waker
}

// TestMain lets the test binary serve as a shard, since the real one takes no other clock.
func TestMain(m *testing.M) {
	if clock := os.Getenv("CLOCK_FILE"); clock != "" {
		shard, _ := strconv.Atoi(os.Getenv("SHARD_ID"))
		log.Fatal(bot.Run(job.WithWaker(context.Background(), fileClock(clock).waker()), bot.Config{
			Token: os.Getenv("DISCORD_TOKEN"), APIURL: os.Getenv("DISCORD_API_URL"), DatabaseURL: os.Getenv("DATABASE_URL"),
			ShardID: shard, ShardCount: 2, Now: fileClock(clock).now, OnReady: func() { log.Print("msg=ready") },
		}))
	}
	debug.SetGCPercent(400) // Each test starts a bot, so there is much garbage and little else.
	testenv.RunMany(m)
}

// A month is two shards on one database, each with a server.
type month struct {
	*arena
	clock  fileClock
	shards [2]*bottest.Process
	clubs  []club
	random *rand.Rand
	kills  int
	played int // days
}

// A club is a server with a channel for each thing that goes on in it.
type club struct {
	contests, dailies, duels *arena
	champion                 *standin.Role
	ann, bob                 *standin.User
}

// launchMonth starts the bot in two servers.
func launchMonth(t *testing.T, url string, start time.Time, seed uint64) (*month, []*standin.Guild) {
	m := &month{clock: fileClock(t.TempDir()), random: rand.New(rand.NewPCG(seed, 31))}
	m.clock.set(start)
	m.arena = &arena{t: t, Rig: bottest.New(t, bottest.Options{DatabaseURL: url, Now: m.clock.now, Faulty: true})}
	guilds := []*standin.Guild{m.Guild, m.Discord.AddGuild("Another club")}
	m.launch(0, 1)
	m.store = storetest.Open(t, url)
	return m, guilds
}

func (m *month) inNewChannel(guild *standin.Guild, name string) *arena {
	rig := *m.Rig
	rig.Guild, rig.Channel = guild, guild.AddChannel(name)
	rig.Moderator = rig.Channel.As(m.Moderator.User)
	return &arena{Rig: &rig, t: m.t, store: m.store}
}

func newMonth(t *testing.T, url string, start time.Time) *month {
	m, guilds := launchMonth(t, url, start, 18)
	for _, guild := range guilds {
		in := func(name string) *arena { return m.inNewChannel(guild, name) }
		c := club{in("contests"), in("dailies"), in("duels"), nil, m.Discord.AddUser("Ann"), m.Discord.AddUser("Bob")}
		c.champion = c.contests.championRole()
		c.contests.grant(standin.ManageRoles | standin.CreateEvents)
		m.Wait(c.contests.setUp(
			standin.Opt("timezone", "Berlin"), standin.Opt("champion", c.champion.ID), standin.Opt("events", true)))
		m.Wait(c.dailies.Moderator.Run("host daily"))
		c.contests.host("sprint", "rotate",
			standin.Opt("start", "20:00"), standin.Opt("repeat", "daily"), standin.Opt("season", "Spring"))
		m.clubs = append(m.clubs, c)
	}
	return m
}

func (m *month) launch(shards ...int) {
	binary, err := os.Executable()
	if err != nil {
		m.t.Fatal(err)
	}
	for _, shard := range shards {
		m.shards[shard] = m.Launch(binary, "CLOCK_FILE="+string(m.clock), fmt.Sprint("SHARD_ID=", shard))
	}
	for _, shard := range shards {
		m.shards[shard].Ready()
	}
}

// reach moves the clock to when posts fall due. Now and then both shards are killed: at some moment of making
// those posts, or between sending one and noting that it was sent. They come back before its nonce lapses, or after.
func (m *month) reach(now time.Time) {
	m.quiet()
	switch m.random.IntN(6) {
	case 0:
		m.clock.set(now)
		time.Sleep(time.Duration(m.random.IntN(50)) * time.Millisecond)
	case 1:
		before := m.posts()
		m.Discord.Fail(standin.CreateMessage, 1, standin.Fault{Stall: true, AfterEffect: true})
		m.clock.set(now)
		m.Until("a post", func() bool { return m.posts() > before })
	default:
		m.clock.set(now)
		return
	}
	m.kills++
	m.kill(m.shards[0])
	m.kill(m.shards[1])
	m.clock.set(now.Add([]time.Duration{10 * time.Second, 5 * time.Minute}[m.random.IntN(2)]))
	m.launch(0, 1)
}

func (m *month) posts() (count int) {
	for _, c := range m.clubs {
		count += len(c.contests.Channel.Posts()) + len(c.dailies.Channel.Posts())
	}
	return count
}

func (m *month) solveDaily(seat standin.Seat) {
	_, asked := dailyPuzzle(m.t, daily.Service{Store: m.store, Now: m.clock.now}, seat, daily.On(m.clock.now(), time.UTC))
	question := m.Wait(seat.Run("daily")).Message
	if m.clock.now().Weekday() == time.Wednesday {
		playOn(m.t, m.Rig, seat, question, asked).guess(asked.Solution)
	} else {
		dailyRig{Rig: m.Rig, t: m.t}.answer(seat, question, "Answer", asked.Solution)
	}
}

// play has Ann solve each daily. She wins the contests of odd days, and Bob the others and a duel each Saturday.
func (m *month) play(day int, at func(day, hour int) time.Time) {
	m.played++
	m.reach(at(day, 9))
	for _, c := range m.clubs {
		c.dailies.postsWith(m.played, "")
		m.solveDaily(c.dailies.Channel.As(c.ann))
	}

	var duels []duel
	if at(day, 9).Weekday() == time.Saturday {
		for _, c := range m.clubs {
			d := c.duels.startDuel(c.duels.Channel.As(c.ann), c.duels.Channel.As(c.bob))
			d.take(c.duels.Channel.As(c.bob), 1)
			duels = append(duels, d)
		}
	}

	m.reach(at(day, 20)) // The duels' time runs out meanwhile.
	for _, d := range duels {
		d.shows("**Bob** beat")
	}
	var orders [][]*standin.User
	for _, c := range m.clubs {
		c.contests.terms = c.contests.listings()[0].Terms
		if start := c.contests.terms.Start; !start.Equal(at(day, 20)) {
			m.t.Fatalf("on day %d the contest starts at %v", day, start)
		}
		orders = append(orders, [][]*standin.User{{c.bob, c.ann}, {c.ann, c.bob}}[day%2])
	}
	for place := range 2 {
		m.quiet()
		m.clock.set(m.clock.now().Add(time.Minute))
		for i, c := range m.clubs {
			c.contests.solveFirstTask(c.contests.Channel.As(orders[i][place]))
		}
	}
	m.reach(at(day, 21).Add(time.Minute))
}

func TestAMonthOnTwoShardsLosesNothingAndPostsNothingTwice(t *testing.T) {
	t.Parallel()
	berlin, err := time.LoadLocation("Europe/Berlin")
	if err != nil {
		t.Fatal(err)
	}
	// These are the last days of March, and summer time begins on the 28th.
	days := testenv.Rounds(7, 31)
	first, saturdays := 32-days, days/7
	at := func(day, hour int) time.Time { return time.Date(2027, time.March, day, hour, 0, 0, 0, berlin) }

	storetest.EachURL(t, func(t *testing.T, url string) {
		t.Parallel()
		m := newMonth(t, url, at(first, 8))
		for day := first; day <= 31; day++ {
			m.play(day, at)
		}
		m.quiet()
		if m.kills < 3 {
			t.Errorf("the shards were killed only %d times", m.kills)
		}

		for _, c := range m.clubs {
			for _, phrase := range []string{"has started", "First solve", "is over"} {
				c.contests.postsWith(days, phrase)
			}
			seen := map[string]bool{}
			for _, post := range slices.Concat(c.contests.Channel.Posts(), c.dailies.Channel.Posts()) {
				buttons, _ := json.Marshal(post.Components) // They name the contest or the date.
				key := post.Text() + string(buttons)
				if seen[key] {
					t.Errorf("posted twice: %s", key)
				}
				seen[key] = true
			}
			m.Says(c.dailies.postsWith(days, ""), fmt.Sprintf("streak is %d days", days-1))
			c.duels.postsWith(2*saturdays, "") // each duel, and the call to its challenger
			planned, events := c.contests.listings(), c.contests.Guild.Events()
			if len(planned) != days+1 || len(events) != 1 {
				t.Errorf("want only the next contest to be planned and listed, got %d in all, and %v", len(planned), events)
			}
			c.contests.holds(c.champion, "Ann")

			board := func(of string) standin.Answer {
				return m.Wait(c.contests.Moderator.Run("leaderboard", standin.Opt("of", of)))
			}
			// A first place earns 100 and a second 75, and each member's worst are dropped: one of 7, or five of 31.
			m.ranks(board("season"), map[int][]string{
				7:  {"1 550 7 4 Ann", "2 525 7 3 Bob"},
				31: {"1 2350 31 16 Ann", "2 2325 31 15 Bob"},
			}[days]...)
			m.ranks(board("daily"), fmt.Sprintf("1 %d %d 0:00 Ann", 5*days, days))
			m.Says(board("duels"), fmt.Sprintf("%d-0-0  Bob", saturdays), fmt.Sprintf("0-0-%d  Ann", saturdays))
		}
	})
}
