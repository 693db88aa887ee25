"""What the bot says. It is all plain text, so nothing that a user typed can become markup."""

import time

from matchreel.club.values import ClubMatch, Job, Reel
from matchreel.domain.limits import MATCH_BYTES, size_words
from matchreel.domain.match import Sport
from matchreel.sports import all_sports

CLOUD_BYTES = 20 * 2**20
"""The most that Telegram's own server lets a bot download."""
STRANGER = (
    "Sorry, this bot belongs to one club. If you are part of it, ask its owner to invite you."
)
NOT_BY_THE_OWNER = (
    "Sorry, only the club's owner or a coach can add me to a group, so I will leave now."
)
ANONYMOUS = "I cannot tell who writes as a group or a channel, so please write as yourself."
CLAIMED = "You are now this club's owner. Use /invite to bring in the parents."
WELCOME = "Welcome to the club!"
LINKED = "You are now the same member here and on the page."
ONLY_COACHES = "Only a coach or the club's owner can do that."
ASKED_IN_PRIVATE = "I have asked you in private which team this group is for."
START_IN_PRIVATE = "Write /start to me in private, and then /team here, to say whose group this is."
ADDING_CHILDREN = 'Add children with "/roster 7 Leo, 4 Mia", or paste a list after /roster.'
COACH_DECIDES = "The coach is being told, and decides what happens next."
WHICH_TO_TAKE_DOWN = (
    "Of course. Tap the reel, or reply to it with those words. For a stretch of a match, reply to "
    'one of its reels with the video\'s times: "take down 12:00 to 13:30".'
)
TO_APPROVE = "A member wants to pass on the reel of {}. Check that everyone in it may be shown."
AWAITS_APPROVAL = (
    "The reel is made. This team's reels need a coach's approval, so I have asked for it."
)
NOT_TO_FORWARD = "This team's reels need a coach's approval, so this one cannot be forwarded."
NOT_APPROVED = "The coach has not approved that reel for the group."
TAKEN_DOWN = "That reel shows something that has been taken down, so ask for a new one."
NO_PICTURES = "This team's pictures need a coach's approval here, so ask me in private."
WHAT_FIRST = "What should come first?"
WHICH_TEAM = "Which team is yours?"
NO_MATCH_YET = "Send me the match as a link or a video, or pick one from /matches."
TOO_BIG = f"Telegram only lets me receive files of up to {CLOUD_BYTES // 2**20} MB."
BY_LINK = (
    'Put the video on Google Drive with "Anyone with the link", or on YouTube as Unlisted, and '
    "send me the link."
)
BY_PAGE = f"You can upload it on the club's page, which takes up to {size_words(MATCH_BYTES)}."
SQUEEZED = "That reel is too long for Telegram at full size, so I made its picture smaller."
IN_FULL = "Get it in full quality on the club's page."
PAGE = "On the club's page you can upload big videos, change reels and share them."
PAGE_CLOSED = "The club's page opens on the club's computer only, so I have no link for your phone."
OPENING_IT = "Open it to the home network with --lan, or to everyone with MATCHREEL_PUBLIC_URL."
ASK_THE_OWNER = "The club's owner can change that."
NOT_RECEIVED = "I could not get that file from Telegram, so please send it again."
NO_ROOM = "The club's computer has no room for that video, so /delete a match and resend it."
NOT_A_VIDEO = "That is not a video. Send me the match as a link or a video file."
MUSIC_WITHOUT_REEL = "Ask me for a reel first, and then send the music as a reply to it."
MUSIC_TOO_BIG = "Telegram lets me fetch music of up to 20 MB, so send it as an MP3."
NOD = "Glad to help!"
NOTHING_KNOWN_YET = "I will know more once I have made a reel of the match."
IS_IT_THIS = "Is it this one?"
OR_ITS_TIME = 'If it is none of these, tell me its time, as in "add 23:10".'
NO_VOICE = "I cannot hear voice notes, sorry. Type a few words instead."
NO_DOUBTS = "Those have all been settled."
JOINED = "Same match. If that was a slip, /delete can take a video out again."
NOT_YOURS = "That question is for someone else."
UNSURE = "Telegram did not confirm that your reel arrived. If it is not above, tap the button."
BAD_TOKEN = "Telegram does not accept MATCHREEL_TELEGRAM_TOKEN, so copy it from @BotFather again."
SORRY = "Sorry, something went wrong on my side. Please try that again."

BAR_BLOCKS = 10


def help_for(sport: Sport) -> str:
    best = sport.kinds[0]
    return f"""Send me a match and I will cut it into a reel.

1. Send a link (YouTube, Google Drive, Dropbox, Veo, Facebook) or a video. Both halves work too. \
Telegram lets me take files of up to 20 MB, so send a whole match as a link or through /page.
2. Say what you want: "{sport.example}", "30s vertical", "all {best.plural} this season".
3. Answer the reel to change it: "longer", "drop 3", "4 is a {best.label}", "undo". \
Name the match with "Tigers v Rovers".
4. For a reel of one child, answer a reel with "3 is Mia's {best.label}", or send notes such as \
"{sport.note_example}". Then ask for "90s of Mia".
5. If someone must not be shown, answer the reel with "take this down".

/matches lists the team's matches, and /team chooses the team
/live gives buttons to tap at the pitch
/roster lists the children, to say which is yours
/notes shows the match's notes
/sport chooses among {", ".join(other.label for other in all_sports())}
/page opens the club's page, for big videos and share links
/status shows what I am doing for you, and /cancel stops it
/delete removes a match, or one of its videos
/links lists your links, to turn one off
/invite and /members are for coaches"""


def team_name(name: str) -> str:
    return name or "the club's first team"


def day(moment: float) -> str:
    local = time.localtime(moment)
    return f"{local.tm_mday} {time.strftime('%b', local)}"


def group_help(bot: str) -> str:
    """A bare command reaches a bot only if it was the last bot to write in the group."""
    return (
        "Hello! Everyone in this group can ask me for reels. I do not read your chat, so send "
        f'"/reel@{bot} LINK 60s", or answer a video with /reel@{bot}. Put @{bot} after any other '
        'command too. To change a reel, reply to it with "longer" or "drop 3".'
    )


def no_notes(sport: Sport) -> str:
    return (
        f'Send me match notes such as "{sport.note_example}", forward messages from the team\'s '
        "chat, or send the chat's export. Then you can ask for a reel of one player."
    )


def how_long(sport: Sport, for_team: str, *, known: bool) -> str:
    new = f"Got it, as a match{for_team}." if for_team else "Got it, I am on it."
    opening = "I have that one already." if known else new
    return f'{opening} How long should the reel be?\nOr type it all: "{sport.example}".'


def same_or_new(earlier: ClubMatch | None, count: int) -> str:
    these = "Is this" if count == 1 else f"Are these {count} from"
    return f"{these} the same match as {earlier.title if earlier else 'before'}, or a new one?"


def hint(sport: Sport) -> str:
    return f'I did not follow that. Say what you would like, such as "{sport.example}", or "help".'


def how_to_change(reel: Reel) -> str:
    best = reel.sport.kinds[0].label
    score = f'What was the score? Reply "3-1", and I will look for each {best}.\n' * reel.asks_score
    return f'{score}Reply to change it: "longer", "drop 3", "add 23:10", "4 is a {best}".'


def progress(job: Job) -> str:
    if not job.share:
        return job.activity
    filled = round(job.share * BAR_BLOCKS)
    bar = "\u25b0" * filled + "\u25b1" * (BAR_BLOCKS - filled)
    return f"{job.activity}\n{bar} {job.how_far}"


def pages(text: str, longest: int) -> list[str]:
    """Whole lines, in as few messages as hold them. Telegram counts UTF-16 units."""
    filled = [""]
    for line in text.splitlines(keepends=True):
        if filled[-1] and len((filled[-1] + line).encode("utf-16-le")) > 2 * longest:
            filled.append("")
        filled[-1] += line
    return [page.strip() for page in filled]
