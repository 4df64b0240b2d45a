description: >-
  After the case study of the 2024 paper, as mockups: ten activities in three systems, and four variants.
  An attachment in the message and a checkbox on the contract decide which one the operator takes.

values:
  first: [Alba, Bruno, Carmen, Dario, Elena, Farid, Greta, Hugo, Irene, Jonas, Karin, Luca, Marta, Nico]
  last: [Abad, Berg, Costa, Duval, Engel, Ferrer, Gallo, Haas, Ibarra, Jansen, Klein, Lorca, Moreau]
  number: {between: [100000, 999999]}
  city: [Seville, Utrecht, Porto, Lyon, Turin]
  greeting: ["Hello,", "Good morning,", "Dear all,"]
  remark:
    - You can reach me in the afternoon.
    - Please confirm this in writing.
    - I am moving house next month.
    - Thank you for your help.
  next: [Olga Neri, Pablo Ortiz, Rita Prado, Sven Roth, Tessa Silva]
  fee: {between: [15, 120]}
  paperless: {chance: 0.5}
  roaming: {chance: 0.3}

frames:
  mail:
    - {type: panel, box: [0, 0, 960, 48], colour: "#33475b"}
    - {text: Mail, box: [20, 8, 400, 40], size: 20, colour: "#ffffff"}
    - {type: panel, box: [0, 48, 170, 600]}
    - {id: inbox, text: Inbox, box: [20, 70, 150, 94]}
    - {id: sent, text: Sent, box: [20, 106, 150, 130]}
    - {id: archive, text: Archive, box: [20, 142, 150, 166]}
  erp:
    - {type: panel, box: [0, 0, 960, 48], colour: "#6b4a7a"}
    - {text: Back office, box: [20, 8, 400, 40], size: 20, colour: "#ffffff"}
    - {type: panel, box: [0, 48, 170, 600]}
    - {id: contracts, text: Contracts, box: [20, 70, 150, 94]}
    - {id: billing, text: Billing, box: [20, 106, 150, 130]}
    - {id: reports, text: Reports, box: [20, 142, 150, 166]}
  desk:
    - {type: panel, box: [0, 0, 960, 48], colour: "#1f6f54"}
    - {text: Help desk, box: [20, 8, 400, 40], size: 20, colour: "#ffffff"}
    - {type: panel, box: [0, 48, 170, 600]}
    - {id: queue, text: Queue, box: [20, 70, 150, 94]}
    - {id: solved, text: Solved, box: [20, 106, 150, 130]}

screens:
  inbox:
    app: Mail
    frame: mail
    elements:
      - {text: Unread messages, box: [200, 66, 900, 100], size: 22}
      - {text: Sender, box: [200, 120, 400, 144]}
      - {text: Topic, box: [420, 120, 800, 144]}
      - {type: panel, box: [200, 148, 920, 149], colour: "#767c85"}
      - {id: newest, text: $first $last, box: [200, 158, 400, 182]}
      - {text: Cancellation $number, box: [420, 158, 800, 182]}
      - {text: $next, box: [200, 194, 400, 218]}
      - {text: Cancellation, box: [420, 194, 800, 218]}
      - {id: refresh, type: button, text: Refresh, box: [200, 520, 350, 556]}
  message:
    app: Mail
    frame: mail
    elements:
      - {text: Cancellation $number, box: [200, 66, 900, 100], size: 22}
      - {type: picture, text: $first $last, box: [200, 116, 248, 164]}
      - {text: "From:", box: [264, 128, 310, 152]}
      - {text: $first $last, box: [320, 128, 600, 152]}
      - {text: $greeting, box: [200, 190, 900, 214]}
      - {text: "Please end my subscription in $city.", box: [200, 222, 900, 246]}
      - {text: $remark, box: [200, 254, 900, 278]}
      - {type: picture, text: $number, shown: attachment, box: [200, 330, 330, 412]}
      - {text: identity-card.jpg, shown: attachment, box: [200, 418, 330, 440]}
      - {id: find, type: button, text: Find contract, box: [200, 520, 350, 556]}
  search:
    app: ERP
    frame: erp
    elements:
      - {text: Find a contract, box: [200, 66, 900, 100], size: 22}
      - {text: Number, box: [200, 120, 320, 150]}
      - {id: number, type: input, box: [330, 120, 620, 150]}
      - {id: search, type: button, text: Search, box: [200, 180, 350, 216]}
  contract:
    app: ERP
    frame: erp
    elements:
      - {text: Contract details, box: [200, 66, 900, 100], size: 22}
      - {text: Holder, box: [200, 120, 320, 150]}
      - {type: input, box: [330, 120, 620, 150], text: "$first $last"}
      - {text: City, box: [200, 166, 320, 196]}
      - {type: input, box: [330, 166, 620, 196], text: "$city"}
      - {text: Monthly fee, box: [200, 212, 320, 242]}
      - {type: input, box: [330, 212, 620, 242], text: "$fee.00"}
      - {type: checkbox, checked: paperless, box: [200, 283, 218, 301]}
      - {text: Electronic bills, box: [228, 280, 520, 304]}
      - {type: checkbox, checked: bound, box: [200, 317, 218, 335]}
      - {text: Minimum term running, box: [228, 314, 520, 338]}
      - {type: checkbox, checked: roaming, box: [200, 351, 218, 369]}
      - {text: Calls abroad, box: [228, 348, 520, 372]}
      - {id: terminate, type: button, text: Terminate, box: [200, 520, 350, 556]}
      - {id: charge, type: button, text: Charge penalty, box: [365, 520, 515, 556]}
      - {id: write, type: button, text: Write to holder, box: [530, 520, 680, 556]}
      - {id: escalate, type: button, text: Escalate, box: [695, 520, 845, 556]}
  termination:
    app: ERP
    frame: erp
    elements:
      - {text: Confirm termination, box: [200, 66, 900, 100], size: 22}
      - {text: The line of $first $last will be closed tonight., box: [200, 120, 900, 144]}
      - {id: confirm, type: button, text: Close the line, box: [200, 180, 350, 216]}
      - {id: back, type: button, text: Go back, box: [365, 180, 515, 216]}
  penalty:
    app: ERP
    frame: erp
    elements:
      - {text: New penalty invoice, box: [200, 66, 900, 100], size: 22}
      - {text: Debtor, box: [200, 120, 320, 150]}
      - {type: input, box: [330, 120, 620, 150], text: "$first $last"}
      - {text: Amount due, box: [200, 166, 320, 196]}
      - {type: input, box: [330, 166, 620, 196], text: "$fee.00"}
      - {id: post, type: button, text: Post invoice, box: [200, 520, 350, 556]}
  receipt:
    app: ERP
    frame: erp
    elements:
      - {text: Invoice posted, box: [200, 66, 900, 100], size: 22}
      - {text: The invoice goes out with the next billing run., box: [200, 120, 900, 144]}
      - {id: done, type: button, text: Done, box: [200, 180, 350, 216]}
  reply:
    app: Mail
    frame: mail
    elements:
      - {text: Write a reply, box: [200, 66, 900, 100], size: 22}
      - {text: To, box: [200, 120, 320, 150]}
      - {type: input, box: [330, 120, 620, 150], text: "$first $last"}
      - {text: Subject, box: [200, 166, 320, 196]}
      - {type: input, box: [330, 166, 620, 196], text: "Your request $number"}
      - {text: Message, box: [200, 212, 320, 242]}
      - {id: body, type: input, box: [330, 212, 900, 242]}
      - {id: send, type: button, text: Send, box: [200, 520, 350, 556]}
      - {id: discard, type: button, text: Discard, box: [365, 520, 515, 556]}
  queue:
    app: Help desk
    frame: desk
    elements:
      - {text: Open tickets, box: [200, 66, 900, 100], size: 22}
      - {text: Requester, box: [200, 120, 400, 144]}
      - {text: Assigned team, box: [420, 120, 800, 144]}
      - {text: $next, box: [200, 158, 400, 182]}
      - {text: Retention, box: [420, 158, 800, 182]}
      - {id: new, type: button, text: New ticket, box: [200, 520, 350, 556]}
  ticket:
    app: Help desk
    frame: desk
    elements:
      - {text: Describe the problem, box: [200, 66, 900, 100], size: 22}
      - {text: Contract, box: [200, 120, 320, 150]}
      - {type: input, box: [330, 120, 620, 150], text: "$number"}
      - {text: Summary, box: [200, 166, 320, 196]}
      - {type: input, box: [330, 166, 900, 196], text: "Early cancellation without identity card"}
      - {id: submit, type: button, text: Submit, box: [200, 520, 350, 556]}

steps:
  - {screen: inbox, click: newest}
  - {screen: message, click: find}
  - {screen: search, click: number}
  - {screen: search, type: $number}
  - {screen: search, click: search}

variants:
  terminate:
    values: {attachment: true, bound: false}
    steps:
      - {screen: contract, click: terminate}
      - {screen: termination, click: confirm}
  penalty:
    values: {attachment: true, bound: true}
    steps:
      - {screen: contract, click: charge}
      - {screen: penalty, click: post}
      - {screen: receipt, click: done}
  ask-for-id:
    values: {attachment: false, bound: false}
    steps:
      - {screen: contract, click: write}
      - {screen: reply, click: body}
      - {screen: reply, type: Please attach your identity card.}
      - {screen: reply, click: send}
  ticket:
    values: {attachment: false, bound: true}
    steps:
      - {screen: contract, click: escalate}
      - {screen: queue, click: new}
      - {screen: ticket, click: submit}
