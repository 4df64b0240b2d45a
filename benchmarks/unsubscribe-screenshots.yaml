description: >-
  The four variants of the 2024 paper's case study, seeded with real screenshots from the example.

values:
  first: [Alba, Bruno, Carmen, Dario, Elena, Farid, Greta, Hugo, Irene, Jonas, Karin, Luca, Marta, Nico]
  last: [Abad, Berg, Costa, Duval, Engel, Ferrer, Gallo, Haas, Ibarra, Jansen, Klein, Lorca, Moreau]
  number: {between: [100000, 999999]}
  fee: {between: [15, 120]}
  remark:
    - You can reach me in the afternoon.
    - Please confirm this in writing.
    - I am moving house next month.
  paperless: {chance: 0.5}
  debit: {chance: 0.5}
  roaming: {chance: 0.3}
  marketing: {chance: 0.5}

screens:
  inbox: {app: Chromium, screenshot: ../examples/unsubscribe/screenshots/00001.webp}
  message:
    app: Chromium
    screenshot: ../examples/unsubscribe/screenshots/00002.webp
    elements:
      - {text: Cancellation request C$number, size: 20, box: [90, 188, 1910, 246]}
      - {text: From $first $last, box: [160, 252, 600, 274]}
      - {type: area, shown: attachment, box: [93, 321, 400, 349]}
      - {text: I no longer need the service under C$number., box: [90, 408, 900, 430]}
      - {text: $remark, box: [90, 447, 900, 469]}
      - {text: $first $last, box: [90, 585, 400, 605]}
  search: {app: Chromium, screenshot: ../examples/unsubscribe/screenshots/00005.webp}
  customer:
    app: Chromium
    screenshot: ../examples/unsubscribe/screenshots/00006.webp
    elements:
      - {text: $first $last (C$number), size: 17, box: [338, 279, 900, 301]}
      - {type: input, text: C$number, box: [518, 319, 794, 350]}
      - {type: input, text: $first $last, box: [982, 319, 1258, 350]}
      - {type: input, text: $first.$last@example.org, box: [518, 380, 794, 411]}
      - {type: input, text: $fee.00, box: [1116, 441, 1328, 472]}
      - {type: checkbox, checked: paperless, box: [348, 678, 363, 693]}
      - {type: checkbox, checked: debit, box: [348, 718, 363, 733]}
      - {type: checkbox, checked: bound, box: [348, 758, 363, 773]}
      - {type: checkbox, checked: roaming, box: [348, 798, 363, 813]}
      - {type: checkbox, checked: marketing, box: [348, 838, 363, 853]}
  deletion: {app: Chromium, screenshot: ../examples/unsubscribe/screenshots/00007.webp}
  invoice: {app: Chromium, screenshot: ../examples/unsubscribe/screenshots/00024.webp}
  reply: {app: Chromium, screenshot: ../examples/unsubscribe/screenshots/00016.webp}
  ticket: {app: Chromium, screenshot: ../examples/unsubscribe/screenshots/00066.webp}

steps:
  - {screen: inbox, click: [634, 530]}
  - {screen: message, click: [159, 107]}
  - {screen: search, click: [402, 433]}

variants:
  terminate:
    values: {attachment: true, bound: false}
    steps: [{screen: customer, click: [1810, 919]}, {screen: deletion, click: [410, 476]}]
  penalty:
    values: {attachment: true, bound: true}
    steps: [{screen: customer, click: [275, 461]}, {screen: invoice, click: [367, 633]}]
  ask-for-id:
    values: {attachment: false, bound: false}
    steps: [{screen: customer, click: [1019, 393]}, {screen: reply, click: [117, 817]}]
  ticket:
    values: {attachment: false, bound: true}
    steps: [{screen: customer, click: [261, 490]}, {screen: ticket, click: [389, 756]}]
