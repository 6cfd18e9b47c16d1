"""The states of the United States, which US Chess's report has as two letters."""

import re

_PAIRS = """AL:Alabama,AK:Alaska,AZ:Arizona,AR:Arkansas,CA:California,CO:Colorado,CT:Connecticut,DE:Delaware,
    DC:District of Columbia,FL:Florida,GA:Georgia,HI:Hawaii,ID:Idaho,IL:Illinois,IN:Indiana,IA:Iowa,KS:Kansas,
    KY:Kentucky,LA:Louisiana,ME:Maine,MD:Maryland,MA:Massachusetts,MI:Michigan,MN:Minnesota,MS:Mississippi,MO:Missouri,
    MT:Montana,NE:Nebraska,NV:Nevada,NH:New Hampshire,NJ:New Jersey,NM:New Mexico,NY:New York,NC:North Carolina,
    ND:North Dakota,OH:Ohio,OK:Oklahoma,OR:Oregon,PA:Pennsylvania,PR:Puerto Rico,RI:Rhode Island,SC:South Carolina,
    SD:South Dakota,TN:Tennessee,TX:Texas,UT:Utah,VT:Vermont,VA:Virginia,WA:Washington,WV:West Virginia,WI:Wisconsin,
    WY:Wyoming"""
_CODE_OF = {name.lower(): code for code, name in re.findall(r"(\w+):([\w ]+)", _PAIRS)}


def read_state(text: str) -> str:
    """Any two letters, as for a Canadian province, or a state's name. Other countries' states are of no use."""
    letters = text.replace(".", "").strip()
    return letters.upper() if re.fullmatch("[A-Za-z]{2}", letters) else _CODE_OF.get(letters.lower(), "")
