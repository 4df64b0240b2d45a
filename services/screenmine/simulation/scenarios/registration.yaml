description: >-
  The running example of the 2022 paper, as mockups. The operator registers a new customer whose
  message has an identity card attached, and otherwise asks for it.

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
  newsletter: {chance: 0.5}

frames:
  mail:
    - {type: panel, box: [0, 0, 960, 48], colour: "#33475b"}
    - {text: Mail, box: [20, 8, 400, 40], size: 20, colour: "#ffffff"}
    - {type: panel, box: [0, 48, 170, 600]}
    - {id: inbox, text: Inbox, box: [20, 70, 150, 94]}
    - {id: sent, text: Sent, box: [20, 106, 150, 130]}
    - {id: archive, text: Archive, box: [20, 142, 150, 166]}
  crm:
    - {type: panel, box: [0, 0, 960, 48], colour: "#1f6f54"}
    - {text: Customer relations, box: [20, 8, 400, 40], size: 20, colour: "#ffffff"}
    - {type: panel, box: [0, 48, 170, 600]}
    - {id: customers, text: Customers, box: [20, 70, 150, 94]}
    - {id: contracts, text: Contracts, box: [20, 106, 150, 130]}
    - {id: reports, text: Reports, box: [20, 142, 150, 166]}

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
      - {text: Registration $number, box: [420, 158, 800, 182]}
      - {text: $next, box: [200, 194, 400, 218]}
      - {text: Registration, box: [420, 194, 800, 218]}
      - {id: refresh, type: button, text: Refresh, box: [200, 520, 350, 556]}
  message:
    app: Mail
    frame: mail
    elements:
      - {text: Registration $number, box: [200, 66, 900, 100], size: 22}
      - {type: picture, text: $first $last, box: [200, 116, 248, 164]}
      - {text: "From:", box: [264, 128, 310, 152]}
      - {text: $first $last, box: [320, 128, 600, 152]}
      - {text: $greeting, box: [200, 190, 900, 214]}
      - {text: "I would like a line at my address in $city.", box: [200, 222, 900, 246]}
      - {text: $remark, box: [200, 254, 900, 278]}
      - {type: picture, text: $number, shown: attachment, box: [200, 330, 330, 412]}
      - {text: identity-card.jpg, shown: attachment, box: [200, 418, 330, 440]}
      - {id: reply, type: button, text: Reply, box: [200, 520, 350, 556]}
      - {id: crm, type: button, text: Open CRM, box: [365, 520, 515, 556]}
  customer:
    app: CRM
    frame: crm
    elements:
      - {text: New customer, box: [200, 66, 900, 100], size: 22}
      - {text: Name, box: [200, 120, 320, 150]}
      - {id: name, type: input, box: [330, 120, 620, 150]}
      - {text: City, box: [200, 166, 320, 196]}
      - {type: input, box: [330, 166, 620, 196], text: "$city"}
      - {text: Reference, box: [200, 212, 320, 242]}
      - {type: input, box: [330, 212, 620, 242], text: "$number"}
      - {type: checkbox, checked: newsletter, box: [200, 273, 218, 291]}
      - {text: Newsletter, box: [228, 270, 520, 294]}
      - {id: register, type: button, text: Register, box: [200, 520, 350, 556]}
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

steps:
  - {screen: inbox, click: newest}

variants:
  register:
    values: {attachment: true}
    steps:
      - {screen: message, click: crm}
      - {screen: customer, click: name}
      - {screen: customer, type: $first $last}
      - {screen: customer, click: register}
  ask-for-id:
    values: {attachment: false}
    steps:
      - {screen: message, click: reply}
      - {screen: reply, click: body}
      - {screen: reply, type: Please attach your identity card.}
      - {screen: reply, click: send}
