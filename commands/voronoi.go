package commands

import "github.com/gridbot/gridbot/internal/chat"

func voronoiCommand() chat.Command { return chat.Command{} }
