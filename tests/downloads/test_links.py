import pytest
from yt_dlp.extractor.googledrive import GoogleDriveIE

from matchreel.domain.errors import LinkError
from matchreel.downloads.links import canonical_link, check_link, link_error, links_in


@pytest.mark.parametrize(
    ("link", "service"),
    [
        ("https://www.icloud.com/sharedalbum/#B0", "iCloud"),
        ("https://photos.app.goo.gl/abc", "Google Photos"),
        ("https://WE.TL/t-abc", "WeTransfer"),
        ("ftp://example.org/a.mp4", "web links"),
        ("https://[broken", "web links"),
    ],
)
def test_a_service_that_cannot_work_is_named_without_trying(link, service):
    with pytest.raises(LinkError, match=service):
        check_link(link)


@pytest.mark.parametrize(
    ("link", "step"),
    [
        ("https://youtu.be/abc", "Unlisted"),
        ("https://drive.google.com/file/d/abc/view", "General access"),
        ("https://www.dropbox.com/s/abc/a.mp4", "no password"),
        ("https://app.veo.co/matches/abc/", "set the recording to Public"),
        ("https://m.facebook.com/watch?v=1", "audience"),
        ("https://notveo.co/a", "sign-in"),
    ],
)
def test_a_private_link_gets_its_own_services_step(link, step):
    assert step in str(link_error(link, 403, reached=True))


@pytest.mark.parametrize(
    ("text", "link"),
    [
        ("60s please: https://youtu.be/a-B_1?t=5.", "https://youtu.be/a-B_1?t=5"),
        ("(youtu.be/abc) 60s", "https://youtu.be/abc"),
        ("\u201chttps://example.org/a(1).mp4\u201d, 60s", "https://example.org/a(1).mp4"),
    ],
)
def test_links_as_people_paste_them(text, link):
    links, rest = links_in(text)
    assert links == [link]
    assert "60s" in rest
    assert "/" not in rest


@pytest.mark.parametrize(
    "address",
    [
        "drive.google.com/file/u/0/d/{}/view?usp=sharing",
        "drive.google.com/u/1/uc?id={}&export=download",
        "drive.google.com/u/0/open?id={}",
        "Drive.Google.com/a/school.example/file/d/{}/view",
        "drive.usercontent.google.com/u/0/uc?id={}",
        "docs.google.com/file/d/{}/edit",
    ],
)
def test_a_drive_address_is_known_whatever_account_it_names(address):
    file = "1aB-u_0" * 5
    assert GoogleDriveIE.get_temp_id(canonical_link(f"https://{address.format(file)}")) == file


def test_other_addresses_are_left_as_they_are():
    assert canonical_link("https://example.org/u/0/a.mp4") == "https://example.org/u/0/a.mp4"
