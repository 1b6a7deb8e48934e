//go:build unix

package commands_test

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"slices"
	"strings"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/daily"
	"github.com/gridbot/gridbot/internal/contest/contesttest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/demo/standin"
	"github.com/gridbot/gridbot/internal/puzzle"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

// scenes is the table. A scene takes the same steps at both sizes, and each step is a row.
func scenes() map[string]func(*scene) {
	return map[string]func(*scene){
		"terminal": (*scene).terminal, "classify": (*scene).classify, "solvers": (*scene).solvers,
		"practice": (*scene).practice, "daily": (*scene).daily, "queue": (*scene).queue, "duels": (*scene).duels,
		"cup": (*scene).cup, "drafts": (*scene).drafts, "contest": (*scene).contest, "teams": (*scene).teams,
		"jury": (*scene).jury,
	}
}

func opt[T ~string | ~int | ~bool](name string, value T) standin.Arg { return standin.Opt(name, value) }

func upload(name, text string) standin.Arg { return standin.Attach(name, name+".txt", []byte(text)) }

func (s *scene) level() task.Level { return task.Levels()[s.size(0, 2)] }

// prose is a text of one sentence, or of nearly the most characters allowed.
func (s *scene) prose(most int) string { return strings.Repeat("It has keys. ", s.size(1, most/13)) }

// photo is a picture of 0.1 or 12 megapixels.
func (s *scene) photo() standin.Arg {
	picture := image.NewYCbCr(image.Rect(0, 0, s.size(400, 4000), s.size(300, 3000)), image.YCbCrSubsampleRatio420)
	for i := range picture.Y {
		picture.Y[i] = byte(i%picture.YStride/20 + s.random.IntN(16))
	}
	var file bytes.Buffer
	s.check(jpeg.Encode(&file, picture, nil))
	return standin.Attach("picture", "photo.jpg", file.Bytes())
}

// practice is at the easy level, or else at the hardest that the step allows.
func (s *scene) practice() {
	member := s.Member
	s.run(member, "help")
	for _, control := range []string{"help-all", "help-front", "help-learn", "help-learn Voronoi"} {
		s.press(member, control)
	}
	s.about("one command").run(member, "help", opt("command", "host"))
	s.press(member, "help-topic")
	s.suggest(member, "help", "command", "ho")
	for _, p := range puzzle.All() {
		for _, kind := range p.Kinds() {
			about := p.Name + " " + string(kind)
			s.about(about).run(member, "practice", opt("puzzle", p.Name), opt("kind", kind), opt("level", s.level()))
			asked, err := puzzle.NewTask(practiceSpec(s.last))
			s.check(err)
			s.showRule(member)
			s.about(about).press(member, "practice-solution")
			s.prepare(1, func(int) { s.press(member, "practice-form") })
			s.about(about).fill(member, upload("file", asked.Solution))
		}
	}
	s.press(member, "practice-form")
	s.press(member, "practice-new")
	s.run(member, "practice", opt("puzzle", "connect"), opt("kind", "inverse"), opt("level", "medium"))
	s.prepare(s.size(0, 5), func(int) { s.press(member, "board-hint") })
	for _, action := range []string{"rule", "input", "open", "key", "undo", "hint", "check", "reset"} {
		s.press(member, "board-"+action)
	}
	s.run(member, "mastermind play")
	s.prepare(s.size(0, 8), func(i int) {
		s.press(member, "mastermind-form")
		s.fill(member, opt("guess", fmt.Sprintf("FF%c%c", 'A'+i/3, 'A'+i%3)))
	})
	s.press(member, "mastermind-form")
	s.fill(member, opt("guess", "ABCD"))
	s.press(member, "board-give-up")
	s.press(member, "board-resume")
	s.prepare(1, func(int) { s.press(member, "board-give-up") })
	s.press(member, "board-resign")
	s.press(member, "mastermind-new")
}

// showRule presses Rule if the last answer is a board, whose other buttons are there.
func (s *scene) showRule(seat standin.Seat) {
	if slices.Contains(s.last.Buttons(), "Rule") {
		s.prepare(1, func(int) { s.press(seat, "board-rule") })
	}
}

// daily has 10 or 10,000 members, who have all solved every puzzle of a month, and one of them of a year.
func (s *scene) daily() {
	member, today := s.Member, daily.On(s.now(), time.UTC)
	s.yearOfDailies(s.size(10, 10_000), today-1)
	s.run(s.Moderator, "host daily", opt("time", "13:00"), opt("timezone", "UTC"))
	s.suggest(s.Moderator, "host daily", "timezone", "ber")
	s.await("the daily", time.Hour, "4 January")
	s.press(member, "daily-play")
	s.run(member, "daily")
	s.showRule(member)
	s.press(member, "daily-form")
	stored, err := daily.Service{Store: s.store, Now: s.now}.Puzzle(s.t.Context(), s.Guild.ID, today)
	s.check(err)
	asked, err := stored.Task()
	s.check(err)
	s.fill(member, opt("answer", asked.Solution))
	s.press(member, "daily-share")
	s.press(s.Moderator, "daily-show")
	s.run(member, "leaderboard", opt("of", "daily"))
	s.pressIfLarge(member, "leaderboard-page Next")
	s.await("the daily, with yesterday's results", 24*time.Hour, "5 January")
	s.suggest(member, "daily", "date", "")
	s.about("a past one").run(member, "daily", opt("date", "2026-12-25"))
	s.showRule(member)
	s.press(member, "daily-solution")
	s.me(member)
}

func (s *scene) me(member standin.Seat) {
	s.run(member, "me stats")
	s.run(member, "me hide")
	s.run(member, "me export")
	s.run(member, "me forget")
	s.press(member, "me-keep")
	s.prepare(1, func(int) { s.run(member, "me forget") })
	s.press(member, "me-forget")
}

func (s *scene) staffChannel() standin.Seat {
	staff := s.Guild.AddChannel("staff").MakePrivate(s.Moderator.User.ID)
	s.run(s.Moderator, "host setup", opt("staff", staff.ID))
	return staff.As(s.Moderator.User)
}

// queue has 3 or 900 problems, of which the first is tried by 1 or 300 members.
func (s *scene) queue() {
	host, staff := s.Moderator, s.staffChannel()
	sheet := []byte("title,statement,answer,solution\n")
	for i := range s.size(3, 900) {
		sheet = fmt.Appendf(sheet, "Keys %d,%s,piano,%[2]s\n", i, s.prose(3400))
	}
	s.about("a sheet").run(host, "host queue", standin.Attach("file", "queue.csv", sheet))
	texts := []standin.Arg{opt("title", "Keys"), opt("statement", s.prose(3400)), opt("answer", "piano")}
	s.run(host, "host problem", append(texts, s.photo())...)
	s.about("no options").run(host, "host problem")
	texts[0] = opt("title", "More keys")
	s.fill(host, texts...)
	s.run(host, "host queue")
	s.pressIfLarge(host, "queue-list Next")
	for _, control := range []string{"export", "show", "move Move up", "edit Edit"} {
		s.press(host, "queue-"+control)
	}
	s.fill(host, opt("answer", "organ"))
	s.press(host, "queue-try")
	s.fill(host, opt("answer", "organ"))
	s.press(host, "queue-remove")
	s.press(host, "queue-remove Remove it")

	s.run(s.Member, "propose")
	texts[0] = opt("title", "My keys")
	s.fill(s.Member, texts...)
	s.press(staff, "staff-show")
	s.press(staff, "staff-edit")
	s.fill(staff, opt("answer", "organ"))
	s.press(staff, "staff-decide Approve")
	texts[0] = opt("title", "My other keys")
	s.about("with options").run(s.Member, "propose", texts...)
	s.untilPosts(staff.Channel, 2)
	s.prepare(1, func(int) { s.press(staff, "staff-show") })
	s.press(staff, "queue-decide Decline")

	s.run(host, "host daily", opt("time", "13:00"), opt("timezone", "UTC"))
	s.await("a problem", time.Hour, "Keys 0")
	answer := func(seat standin.Seat, answer string) {
		s.run(seat, "daily")
		s.press(seat, "daily-form")
		s.fill(seat, opt("answer", answer))
	}
	s.prepare(s.size(1, 300), func(int) { answer(s.Join("Member"), "organ") })
	answer(s.Member, "piano")
	s.prepare(1, func(int) { s.run(host, "host queue") })
	for _, control := range []string{"list Already shown", "show", "edit Correct"} {
		s.press(host, "queue-"+control)
	}
	s.fill(host, opt("answer", "organ"))
}

// duels has a year of them: one a day among 10 members, or 30 a day among 10,000.
func (s *scene) duels() {
	ada, bob := s.Member, s.Moderator
	s.yearOfDuels(s.size(10, 10_000), s.size(1, 30))
	s.run(ada, "duel", against(bob))
	s.press(bob, "duel-decline")
	s.about("anyone").run(ada, "duel")
	s.untilPosts(s.Channel, 2)
	s.press(ada, "duel-withdraw")
	s.prepare(1, func(int) { s.run(ada, "duel", against(bob)) })
	s.untilPosts(s.Channel, 3)
	s.press(bob, "duel-accept")
	s.press(ada, "duel-play")
	s.prepare(s.size(5, 100), func(i int) {
		if s.press(ada, "board-key"); i%s.size(1, 20) == 0 {
			s.press(ada, "duel-skip")
		}
	})
	s.press(ada, "duel-skip")
	s.press(bob, "duel-give-up")
	s.press(bob, "duel-resign")
	s.press(ada, "duel-rematch")
	s.press(ada, "leaderboard")
	s.me(ada)
}

// cup has 4 or 64 players.
func (s *scene) cup() {
	host, players := s.Moderator, []standin.Seat{s.Member}
	s.run(host, "host cup")
	s.press(host, "cup-publish")
	s.prepare(s.size(3, 63), func(i int) {
		players = append(players, s.Join(fmt.Sprint("Player ", i)))
		s.press(players[i+1], "cup-join")
	})
	s.press(s.Member, "cup-join")
	s.press(s.Member, "cup-leave")
	s.prepare(1, func(int) { s.press(s.Member, "cup-join") })
	s.press(host, "cup-start")
	s.untilPosts(s.Channel, 1+len(players)/2)
	match, _ := s.find(host, "cup-ready")
	pair := slices.DeleteFunc(players, func(p standin.Seat) bool { return !strings.Contains(match.Text(), p.User.ID) })
	s.press(pair[0], "cup-bracket")
	s.press(pair[0], "cup-ready")
	s.press(pair[0], "cup-not-ready")
	s.prepare(1, func(int) { s.press(pair[0], "cup-ready") })
	s.about("the second").press(pair[1], "cup-ready")
	s.press(host, "cup-award-form")
	s.fill(host, opt("winner", s.last.Form.Field("winner").Options[0].Value))
	s.press(host, "cup-cancel-form")
	s.fill(host)
}

// drafts has 2 or 24 tasks, at the easy or the hard level.
func (s *scene) drafts() {
	host := s.Moderator
	s.run(host, "host create", opt("preset", "custom"), opt("level", s.level()))
	s.prepare(s.size(0, 18), func(i int) {
		s.run(host, "host add", opt("puzzle", puzzle.All()[i%6].Name), opt("kind", task.Kinds()[i/6]))
	})
	s.about("a file").run(host, "host add", opt("puzzle", "classify"), upload("file", s.rows(s.size(3, 10_000), 40)))
	s.press(host, "host-try")
	s.about("a photo").run(host, "host add", opt("title", "Keys"), opt("statement", s.prose(3400)), opt("answer", "piano"),
		opt("hint", "Music"), s.photo())
	s.press(host, "host-write")
	s.fill(host, opt("title", "More keys"), opt("statement", s.prose(3400)), opt("answer", "organ"))
	s.press(host, "host-puzzle")
	s.fill(host, opt("puzzle", "connect"), opt("kind", "golf"))
	s.run(host, "host draft")
	s.suggest(host, "host draft", "draft", "")
	for _, control := range []string{"pick", "change Move up", "edit"} {
		s.press(host, "host-"+control)
	}
	s.fill(host, opt("points", "3"))
	s.press(host, "host-opening")
	s.fill(host, opt("opens", "10m"))
	s.prepare(1, func(int) { s.press(host, "host-pick") })
	s.about("written").press(host, "host-try")
	s.press(host, "host-answer")
	s.fill(host, opt("answer", "organ"))
	s.press(host, "host-space")
	s.press(host, "host-publish")
	s.await("the last task", time.Duration(s.size(3, 21))*24*time.Hour, "More keys")
	riddle := opt("task", s.size(2, 20))
	s.run(s.Member, "contest task", riddle)
	s.press(s.Member, "contest-hint")
	s.run(s.Member, "submit", riddle, opt("answer", "organ"))
	s.run(host, "host mend", riddle, opt("answer", "organ"))
	s.run(host, "host cancel")
	s.run(host, "host copy", opt("contest", "1"))
	s.press(host, "host-discard")
	s.press(host, "host-discard Discard it")

	s.about("golf").run(host, "host create", opt("preset", "golf"), opt("level", s.level()), opt("repeat", "daily"),
		opt("start", "in 1h"))
	s.about("golf").press(host, "host-publish")
	s.await("the start of golf", time.Hour, "golf** has started")
	s.await("golf's results, and the next of its series", time.Hour+time.Minute, "is over")
	s.run(host, "host stop")
	s.press(host, "host-cancel")
}

// publish starts a contest, and returns its terms.
func (s *scene) publish(args ...standin.Arg) history.Terms {
	s.run(s.Moderator, "host create", append(args, opt("level", s.level()))...)
	s.press(s.Moderator, "host-publish")
	return storetest.Read(s.t, s.store, func(tx *store.Tx) []store.Listing {
		return tx.Contests(s.Guild.ID, s.now())
	})[0].Terms
}

// contest is a sprint of 10 or 10,000 players, with ten answers each, after 1 or 364 others of its season.
func (s *scene) contest() {
	host, member, players := s.Moderator, s.Member, s.size(10, 10_000)
	earlier := s.pastContests(s.size(1, 364))
	terms := s.publish(opt("preset", "sprint"), opt("season", "Year"))
	s.Stop()
	crowd(s.t, s.store, terms, players, 10*players)
	s.elapsed.Add(int64(40 * time.Minute))
	s.measure("a restart, until the standings show", func() {
		s.Start()
		s.prepare(1, func(int) { s.run(member, "contest board") })
	})
	s.run(member, "contest list")
	s.suggest(member, "contest board", "contest", "")
	s.run(member, "contest task", opt("task", 1))
	s.showRule(member)
	s.press(member, "submit")
	s.fill(member, upload("file", contesttest.Right(s.t, terms, member.User.ID, 1)))
	s.press(member, "contest-task")
	s.run(member, "submit", opt("task", 6), upload("file", contesttest.Right(s.t, terms, member.User.ID, 6)))
	s.run(member, "contest board")
	s.press(member, "contest-board")
	s.pressIfLarge(member, "contest-page Next")

	s.prepare(s.size(1, 200), func(int) { s.run(s.Join("Asker"), "contest ask", opt("question", s.prose(490))) })
	s.run(member, "contest ask", opt("question", s.prose(490)), opt("task", 1))
	s.press(member, "contest-ask-form")
	s.fill(member, opt("question", "Why?"))
	s.run(host, "host questions")
	s.press(host, "host-questions")
	s.press(host, "host-reply-form Reply to all")
	s.fill(host, opt("reply", s.prose(490)))
	s.press(host, "host-dismiss")
	s.run(host, "host announce", opt("text", s.prose(490)))
	s.run(host, "host void", opt("task", 2))
	s.prepare(1, func(int) {
		s.run(host, "submit", opt("task", 1), upload("file", contesttest.Right(s.t, terms, host.User.ID, 1)))
	})
	s.run(host, "host disqualify", opt("member", host.User.ID))
	s.run(host, "host extend", opt("duration", "10m"))
	s.await("the freeze", 25*time.Minute, "frozen")
	s.await("the results", time.Hour, "is over")
	s.run(member, "contest results")
	s.prepare(1, func(int) { s.run(member, "contest task", opt("task", 1)) })
	s.press(member, "contest-solution")
	s.run(host, "host export")
	s.pressRare(host, chat.Do("host-export", fmt.Sprint(terms.Number), "0").Privately())

	s.drawPlaces(terms, earlier, players)
	s.about("a season").run(member, "leaderboard")
	s.pressIfLarge(member, "leaderboard-page Next")
	s.suggest(member, "leaderboard", "season", "")
	s.me(member)
	s.run(host, "host close")
}

// teams has 1 or 500 other teams.
func (s *scene) teams() {
	ada, bob := s.Member, s.Join("Bob")
	s.publish(opt("preset", "sprint"), opt("teams", 3))
	s.prepare(s.size(1, 500), func(i int) { s.run(s.Join("Founder"), "team create", opt("name", fmt.Sprint("Team ", i))) })
	s.run(ada, "team create", opt("name", "Gliders"))
	s.run(ada, "team invite", opt("member", bob.User.ID))
	s.press(bob, "team-join")
	s.run(bob, "team leave")
	s.press(bob, "team-list")
	s.press(bob, "team-create")
	s.fill(bob, opt("name", "Blinkers"))
	s.press(bob, "team-invite-form")
	s.fill(bob, opt("member", s.Moderator.User.ID))
	s.run(bob, "team list")
	s.press(bob, "team-page")
	s.press(bob, "team-leave")
	s.run(s.Moderator, "host end")
}

// jury has 3 or 200 entries, whose sources have 100 bytes or 200 KiB.
func (s *scene) jury() {
	role, juror, member := s.Guild.AddRole("Jury"), s.Join("Juror"), s.Member
	s.Guild.SetMember(juror.User, standin.Member{Roles: []*standin.Role{role}})
	s.run(s.Moderator, "host setup", opt("jury", role.ID))
	terms := s.publish(opt("preset", "wundernut"), opt("puzzles", "classify"))
	enter := func(seat standin.Seat) {
		s.run(seat, "submit", upload("file", contesttest.Right(s.t, terms, seat.User.ID, 1)),
			upload("source", s.rows(s.size(2, 4000), 50)))
	}
	others := s.size(2, 199)
	s.prepare(others, func(int) { enter(s.Join("Entrant")) })
	enter(member)
	s.press(member, "submit-consent")
	s.run(s.Moderator, "host end")
	marks := []standin.Arg{opt("elegance", "7"), opt("performance", "8"), opt("comment", s.prose(490))}
	mark := func(int) {
		s.press(juror, "jury-form")
		s.fill(juror, marks...)
		s.press(juror, "jury-next")
	}
	s.run(juror, "jury next")
	_, button := s.find(juror, "jury-form")
	mark(0)
	s.prepare(others, mark)
	var entry int
	_, err := fmt.Sscan(chat.ParseCall(button.CustomID).Args[1], &entry)
	s.check(err)
	s.run(juror, "jury score", opt("entry", entry), opt("elegance", 9), opt("performance", 9))
	s.run(juror, "jury finalize")
	s.press(member, "contest-comments")
	s.run(s.Moderator, "host export")
	s.verify(s.last)
}
