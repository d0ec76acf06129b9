"""Our own colours and fonts, as the theme of the slides and of the Word report."""

_NAME = "Voice of the Customer"
_COLOURS = {
    "dk1": "1C2430",
    "lt1": "FFFFFF",
    "dk2": "16304F",
    "lt2": "F4F6F9",
    "accent1": "2B5C94",
    "accent2": "C8442F",
    "accent3": "23808F",
    "accent4": "E2A336",
    "accent5": "8D76B8",
    "accent6": "9AA5B4",
    "hlink": "2B5C94",
    "folHlink": "8D76B8",
}
# Office has both of these on Windows and on a Mac.
_FONTS = (
    '<a:latin typeface="Arial"/><a:ea typeface="Microsoft YaHei"/><a:cs typeface=""/>'
    '<a:font script="Hans" typeface="Microsoft YaHei"/>'
)
_DRAWING = "http://schemas.openxmlformats.org/drawingml/2006/main"


def own_theme() -> bytes:
    """Write a flat theme. The format asks for three styles of each kind."""
    colours = "".join(
        f'<a:{name}><a:srgbClr val="{value}"/></a:{name}>' for name, value in _COLOURS.items()
    )
    fill = '<a:solidFill><a:schemeClr val="phClr"/></a:solidFill>'
    line = f'<a:ln w="9525">{fill}</a:ln>'
    effect = "<a:effectStyle><a:effectLst/></a:effectStyle>"
    return (
        '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
        f'<a:theme xmlns:a="{_DRAWING}" name="{_NAME}"><a:themeElements>'
        f'<a:clrScheme name="{_NAME}">{colours}</a:clrScheme>'
        f'<a:fontScheme name="{_NAME}"><a:majorFont>{_FONTS}</a:majorFont>'
        f"<a:minorFont>{_FONTS}</a:minorFont></a:fontScheme>"
        f'<a:fmtScheme name="{_NAME}"><a:fillStyleLst>{3 * fill}</a:fillStyleLst>'
        f"<a:lnStyleLst>{3 * line}</a:lnStyleLst><a:effectStyleLst>{3 * effect}</a:effectStyleLst>"
        f"<a:bgFillStyleLst>{3 * fill}</a:bgFillStyleLst></a:fmtScheme>"
        "</a:themeElements></a:theme>"
    ).encode()
