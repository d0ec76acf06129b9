"""What the agencies' slide and Word templates share: a logo, a theme, and saving."""

import io
import re

from PIL import Image, ImageDraw

SAMPLE = "Lorem ipsum"
_COLOURS = ("dk1", "lt1", "dk2", "lt2", *(f"accent{number}" for number in range(1, 7)))


def logo(colour):
    """A PNG of three rings, three times as wide as it is high."""
    picture = Image.new("RGBA", (360, 120))
    for left in (10, 125, 240):
        ImageDraw.Draw(picture).ellipse((left, 5, left + 110, 115), outline=f"#{colour}", width=22)
    file = io.BytesIO()
    picture.save(file, "PNG")
    file.seek(0)
    return file


def restyled_theme(theme, colours, headings, body, east_asian=""):
    """A theme's XML with other fonts, and with dk1, lt1, dk2, lt2 and the six accents."""
    xml = theme.decode()
    for name, colour in zip(_COLOURS, colours.split(), strict=True):
        element = f'<a:{name}><a:srgbClr val="{colour}"/></a:{name}>'
        xml = re.sub(f"<a:{name}>.*?</a:{name}>", element, xml, count=1, flags=re.S)
    for name, latin in (("majorFont", headings), ("minorFont", body)):
        fonts = f'<a:latin typeface="{latin}"/><a:ea typeface="{east_asian}"/><a:cs typeface=""/>'
        fonts += f'<a:font script="Hans" typeface="{east_asian or "宋体"}"/>'
        xml = re.sub(f"<a:{name}>.*?</a:{name}>", f"<a:{name}>{fonts}</a:{name}>", xml, flags=re.S)
    return xml.encode()


def saved(document):
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()
