package commands

import "github.com/gridbot/gridbot/internal/chat"

func connectCommand() chat.Command { return chat.Command{} }
