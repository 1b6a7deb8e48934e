package contests

import "github.com/gridbot/gridbot/internal/contest"

type customView struct{ raceView }

func (customView) summary() string { return "your own tasks, ranked by points" }

func (customView) rules(c contest.Contest) string { return raceRules(c) }
