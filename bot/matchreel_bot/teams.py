"""Choosing a team, its roster, and which child is one's own."""

from matchreel.domain.errors import NotAllowedError
from matchreel.requests.intent import ParsedRequest
from matchreel_bot import access, keyboards, texts
from matchreel_bot.state import Conversation, Group, Place
from matchreel_bot.turn import Turn


async def team_command(turn: Turn) -> None:
    """With a name, the owner adds a team. In a group, it asks anew whose group that is."""
    if turn.place.is_group:
        if not turn.member.leads(turn.club.teams.get().id):
            raise NotAllowedError(texts.ONLY_COACHES)
        await access.ask_whose_group(turn.chats, turn.member, turn.message.chat)
    elif turn.text:
        await pick_team(turn, str(turn.club.teams.add(turn.member, turn.text).id))
    else:
        names = {team.id: texts.team_name(team.name) for team in turn.club.teams.all()}
        now = f"You are seeing {names[turn.club.teams.get().id]}."
        keyboard = keyboards.choices("squad", names) if len(names) > 1 else None
        await turn.say(now + ' Add a team with "/team U12 Lions".' * turn.member.owner, keyboard)


async def pick_team(turn: Turn, team_id: str) -> None:
    turn.check_private()
    team = turn.club.teams.choose(turn.member, int(team_id))
    turn.conversation = Conversation(checksums=turn.conversation.checksums)
    await turn.say(f"Your videos, /matches and /invite are now for {texts.team_name(team.name)}.")


async def bind_group(turn: Turn, chat: str, team_id: str) -> None:
    turn.check_private()
    team, groups = turn.club.teams.get(int(team_id)), turn.chats.state.groups
    group = groups.get(chat)
    theirs = group and (turn.member.leads(group.team) if group.team else group.asked == turn.user)
    if not (group and group.is_vouched and theirs and turn.member.leads(team.id)):
        raise NotAllowedError(texts.ONLY_COACHES)
    groups.put(chat, Group(team=team.id))
    await turn.rewrite(f"Everyone in that group can now see {texts.team_name(team.name)}.")
    await turn.chats.say(Place(int(chat)), texts.group_help(turn.chats.bot.username))


async def roster_command(turn: Turn) -> None:
    turn.check_private()
    if turn.text:
        turn.club.teams.enrol(turn.member, turn.text)
    team = turn.club.teams.get()
    leads = turn.member.leads(team.id)
    labels = {c.id: c.label + " (not to be shown)" * (c.hidden and leads) for c in team.roster}
    words = "Tap a child." if labels else "The team has no roster yet."
    keyboard = keyboards.choices("child", labels, columns=2) if labels else None
    await turn.say(words + f" {texts.ADDING_CHILDREN}" * leads, keyboard)


async def show_child(turn: Turn, child_id: str) -> None:
    turn.check_private()
    child = turn.club.teams.child(int(child_id))
    keys = {"This is my child": f"mine:{child.id}"}
    if turn.member.leads(turn.club.teams.get().id):
        showing = "May be shown" if child.hidden else "Not to be shown"
        keys |= {
            showing: f"hide:{child.id}:{int(not child.hidden)}",
            "Remove": f"unenrol:{child.id}",
        }
    await turn.rewrite(child.label, keyboards.column(keys))


async def claim(turn: Turn, child_id: str) -> None:
    turn.club.teams.claim(turn.member, int(child_id))
    name = turn.club.teams.child(int(child_id)).name
    await turn.say(f'I will remember that {name} is yours. Ask for "my child\'s goals" any time.')


async def take_claim(turn: Turn, message: ParsedRequest) -> None:
    child = turn.club.teams.child_called(message.stated.wishes[0].person or "")
    await claim(turn, str(child.id))


async def hide(turn: Turn, child_id: str, hidden: str) -> None:
    turn.check_private()
    turn.club.teams.hide(turn.member, int(child_id), hidden=hidden == "1")
    name = turn.club.teams.child(int(child_id)).name
    await turn.rewrite(turn.club.teams.hiding_words(name, hidden=hidden == "1"))


async def confirm_removal(turn: Turn, child_id: str) -> None:
    turn.check_private()
    warning = turn.club.teams.removal_warning(turn.member, int(child_id))
    await turn.rewrite(warning, keyboards.confirmation(f"unenrol!:{child_id}", "Remove"))


async def remove_child(turn: Turn, child_id: str) -> None:
    turn.club.teams.remove_child(turn.member, int(child_id))
    await turn.rewrite("I have removed them from the roster, and their name from the team's reels.")
