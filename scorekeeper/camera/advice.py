"""What the family is told about the camera."""

from vision.frames.sources import Camera, Phone, Source
from vision.frames.webcams import CameraFault, Webcam

from ..language import Text, say

PHONE_LOST = say("No picture from the phone. Check that the phone's page is open and its screen is on.")
ADVICE = {
    "none": say("No camera. You can keep score, and tap cards in."),
    "opening": say("Opening the camera."),
    "waiting": say("Waiting for the phone. Scan the QR code under Camera with it."),
    "lost": say("No picture from the camera. Check its cable or Wi-Fi; I keep trying."),
    "frozen": say("The camera's picture has frozen. I keep trying."),
    "black": say("The camera's picture is black. Is it covered?"),
    "ended": say("The recording has ended."),
    "failed": say("Reading the cards went wrong. I am starting it again."),
    "unsaved": say("Cards cannot be saved. Is the computer's disk full?"),
    "dark": say("Too dark. Switch on a lamp."),
    "showing": say("Not refereeing while a screen is showing me a deck."),
    "untaught": say("I don't know all the cards of this deck yet. Show them to me once."),
    "strange": say("I can't read these cards. If this deck is new to me, show it to me once."),
    "no-pile": say("No pile in view. Lay a card face up where the camera can see it."),
    "far": say("Too far away. Move the camera closer to the pile."),
    "watching": say("I can see the pile."),
}


def title(webcam: Webcam) -> str:
    return webcam.name or say("Camera {number}", number=webcam.key)


def _about(webcam: Webcam, hitch: CameraFault) -> Text:
    if hitch is CameraFault.ASKING:
        return say("The computer is asking whether I may use the camera. Allow it there.")
    if hitch is CameraFault.REFUSED:
        return say(
            "The Mac does not let me use the camera. In its settings, under Privacy & Security and then Camera, "
            "allow the terminal, and start uno again."
        )
    if hitch is CameraFault.UNPLUGGED:
        return say("{camera} is not connected. Plug it in, or choose another camera.", camera=title(webcam))
    return say(
        "{camera} gives no picture. Close any other program that is using it; I keep trying.", camera=title(webcam)
    )


def advice(status: str, source: Source | None) -> Text:
    if status == "lost" and isinstance(source, Phone):
        return PHONE_LOST
    if isinstance(source, Camera) and isinstance(source.where, Webcam) and (hitch := source.hitch):
        return _about(source.where, hitch)
    return ADVICE[status]
