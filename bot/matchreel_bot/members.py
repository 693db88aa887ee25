"""The commands with which a coach looks after a team's members and links. All are in private."""

from matchreel.domain.errors import NotAllowedError
from matchreel_bot import keyboards, texts
from matchreel_bot.turn import Turn

MOST_BUTTONS = 40


async def invite(turn: Turn) -> None:
    if turn.place.is_group:
        raise NotAllowedError(
            "Everyone in this group can use me already. For a link, ask me in private."
        )
    invitations = turn.club.invitations
    link = f"https://t.me/{turn.chats.bot.username}?start={invitations.make(turn.member)}"
    await turn.say(
        f"Forward this link to the parents{turn.for_team}. It works for {invitations.days} days:\n"
        f"{link}\n\nOr add me to the team's group, and everyone in it can use me."
    )


async def list_members(turn: Turn) -> None:
    turn.check_private()
    others = [(member.id, member.name) for member in turn.club.members.removable(turn.member)]
    if not others:
        await turn.say("You are the only member so far. Use /invite to bring in the parents.")
    for at in range(0, len(others), MOST_BUTTONS):
        names = dict(others[at : at + MOST_BUTTONS])
        await turn.say("Tap a member.", keyboards.choices("member", names))


async def show_member(turn: Turn, member_id: str) -> None:
    turn.check_private()
    member = turn.club.members.in_charge_of(turn.member, int(member_id))
    keys, coaches = (
        {"Give a new sign-in": f"signin:{member.id}"},
        member.leads(turn.club.teams.get().id),
    )
    if turn.member.owner:
        keys["No longer a coach" if coaches else "Make a coach"] = (
            f"coach:{member.id}:{int(not coaches)}"
        )
    keys["Remove"] = f"remove:{member.id}"
    await turn.rewrite(f"{member.name}\n{member.presence}", keyboards.column(keys))


async def give_sign_in(turn: Turn, member_id: str) -> None:
    turn.check_private()
    link = turn.club.sign_in_link_for(turn.member, int(member_id))
    await turn.rewrite(f"Pass this on to them alone, since it signs in as them:\n{link}")


async def appoint(turn: Turn, member_id: str, coach: str) -> None:
    turn.club.members.appoint(turn.member, int(member_id), coach=coach == "1")
    await turn.rewrite("They are a coach now." if coach == "1" else "They are no longer a coach.")


async def confirm_removal(turn: Turn, member_id: str) -> None:
    member = turn.club.members.in_charge_of(turn.member, int(member_id))
    question = f"Remove {member.name}? Their matches stay."
    await turn.rewrite(question, keyboards.confirmation(f"remove!:{member.id}", "Remove"))


async def remove(turn: Turn, member: str) -> None:
    await turn.rewrite(f"I have removed {turn.club.members.remove(int(member), turn.member).name}.")


async def list_links(turn: Turn) -> None:
    turn.check_private()
    club, member = turn.club, turn.member
    invitations = club.invitations.listed(member) if member.leads(club.teams.get().id) else []
    keys = {
        f"{number}. Invitation, until {texts.day(one.expires_at)}": f"uninvite:{one.code}"
        for number, one in enumerate(invitations, 1)
    }
    keys |= {
        f"{number}. Reel of {share.reel.version}, by {share.member.name}": f"unshare:{share.token}"
        for number, share in enumerate(club.shares.listed(member), len(keys) + 1)
    }
    if keys:
        shown = dict(list(keys.items())[:MOST_BUTTONS])
        await turn.say("Tap a link to turn it off.", keyboards.column(shown))
    else:
        await turn.say("No link is open.")


async def revoke_invitation(turn: Turn, code: str) -> None:
    turn.club.invitations.revoke(turn.member, code)
    await turn.say("That invitation is off.")


async def revoke_share(turn: Turn, token: str) -> None:
    turn.club.shares.revoke(turn.member, token)
    await turn.say("That link is off.")
