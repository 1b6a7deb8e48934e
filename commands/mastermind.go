package commands

import "github.com/gridbot/gridbot/internal/chat"

func mastermindCommand(Env) chat.Command { return chat.Command{} }
