"""Pairs of texts. A line is `language | shown | wanted`, and ¶ parts two blocks."""

import pytest

from olhos.truth import MAYBE, NO, YES
from olhos.values import compare, holds_words, same_text

EQUAL = """
| £40 | GBP 40
| ₹40 | INR 40
| (-20) | -20
| Save | SAVE
| João | joao
| Łódź | Lodz
| 5 hrs | 5 hours
| £3bn | £3,000,000,000
pt | 1,5 mil | 1500
| Straße | STRASSE
tr | KAYIT | Kayıt
| It’s “done” | It's "done"
fr | Supprimer « Lampe » ? | Supprimer "Lampe"?
| Saved. | Saved
| Name: | name
| Loading... | Loading…
ja | 保存しました。 | 保存しました
| ＡＢＣ１２３ | abc123
| 3 OF 5 | 3 of 5
| 5 In Stock | 5 in stock
| Ana¶ana@example.com | Ana ana@example.com
| $40.00 | $40
| $40.00 | 40
| $1,999 | 1999
| $1,250.50 | 1250.5
| - $40.00 | -$40
| −40 | -40
| $-40 | -$40
| ($50) | -$50
| 40.00- | -40
| CHF-40 | -40 CHF
| .5 | 0.5
| $19⁹⁹ | $19.99
| R$ 1.234,56 | R$1234.56
| $5 million | $5,000,000
| 1.2k | 1200
| $1.5M | $1,500,000
| 1.5E3 | 1500
| 50 % | 50%
| 5MB | 5 MB
| 5 KB | 5 kB
| 5 KG | 5 kg
| 5 kilograms | 5 kg
| 1.5 km | 1500 meters
| 1 h 30 min | 90 minutes
| 1h 5m | 65 min
| €40 | 40 EUR
| 40 euros | €40
| $40.00 CAD | CA$40
en | $40 | USD 40
en | 1,234 | 1234
en | 1,200 items | 1200 items
en-IN | ₹12,34,567 | ₹1234567
de | 1.234 | 1234
de | 1,234 | 1.2340
de | 40,- € | 40 €
de | 1,5 Mio. € | 1.500.000 €
de-CH | CHF 1’234.50 | 1234.5
fr | 1 234,56 € | €1234.56
tr | %50 | 50%
sv | 40 kr | SEK 40
ja | 1,200円 | ¥1200
ja | 1.5万 | 15000
ar | ١٬٢٣٤٫٥ | 1234.5
| 3 May 2026 | May 3rd, 2026
| 2026-05-03 | 3 May 2026
| 03-May-26 | 2026-05-03
| Mon 4 May 2026 | 4 May 2026
| 13/04/2026 | April 13, 2026
| 03/04/2026 | 3/4/2026
| 3 de outubro de 2026 | 3 Oct 2026
| Sept. 3, 2026 | 2026-09-03
| May 2026 | 2026-05
| Due 3 May 2026 | due May 3, 2026
| May 3, 2026 at 5:45 PM | 2026-05-03T17:45
| 3 May 2026¶17:45 | 3 May 2026 17:45:00
| 2026-05-03T12:00:00+02:00 | 2026-05-03 10:00 UTC
| 9:00 PM | 21:00
| 9 p.m. | 9:00PM
| 12:30 AM | 00:30
| 09:00 | 9:00
en-US | 03/04/2026 | 4 March 2026
en-GB | 03/04/2026 | 3 April 2026
de | 3. März 2026, 14:30 Uhr | 2026-03-03 14:30
de | 03.05.26 | 3 May 2026
ru | 3 мая 2026 г. | 03.05.2026
ja | 2026年5月3日(日) | 2026/05/03
ko | 2026. 5. 3. 오후 9:00 | 2026-05-03 21:00
zh-CN | 下午3:00 | 15:00
"""

UNEQUAL = """
| Paid | Unpaid
| Not paid | Paid
| Guinea-Bissau | Guinea
| Extra large | Large
| ₪5000 | ₩5000
| €40 | $40
en | CA$40.00 | $40.00
| $5 million | $5
| 5 Mb | 5 MB
| 5 mW | 5 MW
| 5 kg | 5 km
| 5 °C | 5 °F
| - $40.00 | $40.00
| 40.00- | 40.00
| —40 | 40
| -¶40 | 40
| CHF-40 | CHF 40
| ($50) | $50
| ▼ 5% | ▲ 5%
| > 5 | < 5
| − 1 | + 1
| .5 | 5
| ★☆☆☆☆ Great | ★★★★★ Great
| ❌ Build | ✅ Build
| A- | A+
| « | »
| 3 out of 10 | 3 out of 5
| 5 items | 4
| ได | ได้
| ดู | ดี
| мой | мои
| かき | かぎ
| 3 May 2026 17:45 | 3 May 2026 09:00
| May 3, 9:00 PM | May 3, 9:00 AM
| May 3 - May 30 | May 3 - May 9
| Paid 3 May 2026 | Due 3 May 2026
| 3 May 19 | 3 May 2026
| Fri 4 May | Mon 4 May
| 1.2.10 | 1.2.1
| Never | 3 May 2026
| | 0
en-US | 03/04/2026 | 3 April 2026
de | 1,234 | 1234
"""

UNSURE = """
| 10-20 | -20
| CA$40.00 | $40.00
| HK$ 40.00 | $40.00
| $40 | USD 40
| 40 | $40
| 3m | 3000000
| Failed (card declined) | Failed
| Failed – retrying | Failed
| €1.234 | 1234
| 5¶K | 5000
| EUR - 40 | -40
| 50¢ | 50
| 5 kg | 5 kilos
de | 03.05. | 3 May
fa | ۱۴۰۵/۰۲/۱۳ | 2026-05-03
| 1,234 | 1234
| 1.234 | 1234
en | R$ 1.234 | 1234
fr | 1.234 | 1234
| 123 | 00123
| +5% | 5%
| (40) | 40
| 10² | 102
| 1.2K | 1234
| 900 GB | 900
| 1 GB | 1000 MB
| 5 gb | 5 GB
| 5 MBps | 5 Mbps
| 5 mHz | 5 MHz
| 5G | 5g
| 5m | 5 min
| 1 mi | 1.609344 km
| not 5 | 5
| >5 | 5
| 99+ | 99
| 5 Tsd. | 5000
| undefined $40.00 | $40.00
| [object Object] 40 | 40
| $9/month | $9
| $1,2… | $1,250
| Python 3.10 | Python 3.1
| Not yet: approved | Approved
| Ana¶ana@example.com | Ana
| ✅ Build | Build
| Saved! | Saved
| Log in | Login
| Quarterly rep… | Quarterly report
| ΑΠΟΘΗΚΕΥΣΗ | Αποθήκευση
| 03/04/2026 | 3 April 2026
en | 03.04.2026 | 4 March 2026
| 3 May 2026 17:45 | 3 May 2026
| 3 May | 3 May 2026
| Fri 4 May 2026 | Mon 4 May 2026
| 3 May 20226 | 3 May 2026
| Sun May 03 00:00:00 UTC 1970 | May 3, 2026
| 3. Mai 2026 um 9 | 3 May 2026
| Yesterday | 3 May 2026
| 2 days ago | 3 May 2026
| 9:00 PM | 9:00
| 1:30 | 1:30:00
| 10:00 UTC | 10:00
"""

HELD = """
| at 10:00 | 10:00 am
| x=-20 | -20
| Payment successful. Thank you | payment successful
| Total: $40.00 | Total $40
| Total $40.00 | 40
| Apron - $40.00 | $40.00
| $9/month | $9
| Price < $50 | price <$50
| Saved—thanks | Saved
| Loading… | Loading
| Order #1041 | 1041
| Welcome, Ana! | Ana
| 3 out of 5 | 3
| Due 3 May 2026 | May
| Due 3 May 2026, 17:45 | May 3
| Due 3 May 2026, 17:45 | 5:45 PM
en | 1,200 in stock | 1200
| Qty¶5¶100 | 100
| Rated ★★★☆☆ | ★★★
| (3) | 3
| A $40.00 fee | $40
| 2 $10.00 | $10
| エラーが発生しました | エラー
| 共3件商品 | 3件
| เกิดข้อผิดพลาดขึ้น | ข้อผิดพลาด
"""

NOT_HELD = """
| Payment ok… | payment failed
| Payment fai but… | payment failed
| Monday, March 6 | Tuesday, March 6
| Payment failed | Payment successful
| Price > $50 | Price < $50
| ▼ 5% today | ▲ 5%
| Total €40 | $40
| 15 items | $5
| open order | no
| Due 3 May 2026 | 4 May
| 保存しました | エラー
"""

PERHAPS_HELD = """
| Pay-ment failed | payment failed
| 0:19 | 00:19
| 10-20 | -20
| Problem with payment. Successful orders ship soon. | Payment successful
| Payment¶Received nothing yet | Payment received
| Total¶$40.00 | Total $40
| non-refundable | refundable
| Unpaid | paid
| We can't find your order | We can
| Contact admin@staging.example.com | staging
| Created 01/01/1970 | 1970
| /api/users | /api
| C++ | C
| ★★★★★ | ★★★
| Apron - 5 | -5
| 5 in stock | 5 inches
| 4K video | 4000
| 99+ | 99
| 13 items | 3 items
| Balance -$40.00 | $40.00
| Balance: - $40.00 | 40.00
| CA$40.00 | $40.00
| Raised $5 million | $5
| $40.50 | $40
fr | 1 234 € | 234 €
| 5 m² | 5 m
| Python 3.10 | 3.1
| 00:19 | 0:19
| Quarterly rep… | quarterly report
| ได้ | ได
| 오류가 발생했습니다 | 오류
"""


def cases(*tables):
    return [
        pytest.param(*(cell.strip().replace("¶", "\n") for cell in line.split("|")), answer, id=line)
        for table, answer in zip(tables, (YES, NO, MAYBE), strict=True)
        for line in table.strip().splitlines()
    ]


@pytest.mark.parametrize(("language", "shown", "wanted", "answer"), cases(EQUAL, UNEQUAL, UNSURE))
def test_equals(language, shown, wanted, answer):
    assert compare("equals", shown, wanted, language) == answer
    assert answer == YES or same_text(shown, wanted, language) != YES


@pytest.mark.parametrize(("language", "shown", "wanted", "answer"), cases(HELD, NOT_HELD, PERHAPS_HELD))
def test_holds_words(language, shown, wanted, answer):
    assert holds_words(shown, wanted, language) == answer
