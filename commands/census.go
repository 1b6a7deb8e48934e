package commands

import "github.com/gridbot/gridbot/internal/chat"

func censusCommand() chat.Command { return chat.Command{} }
