tag:
  name: Queries
  description: The kind `users` needs the scope `users:search`, and any other kind `documents:read`.

operations:
  POST /v1/query:
    operationId: query
    summary: Find documents of one kind
    parameters: [Consistency, Consistency-Token]
    body:
      type: object
      required: [kind]
      properties:
        kind: {type: string}
        ancestor: {type: string, description: Only beneath this path.}
        filter: {$ref: Filter}
        q: {type: string, description: Matches the starts of words in users' names and logins.}
        sort: {$ref: FieldNames, description: A minus sign before a field reverses it.}
        fields: {$ref: FieldNames}
        keysOnly: {type: boolean}
        distinctOn: {$ref: FieldNames}
        limit: {type: integer, minimum: 1, maximum: 1000}
        cursor: {type: [string, "null"]}
        explain: {type: boolean}
    list: {$ref: Document}
    beside: {cursor: {$ref: Cursor}, explain: {$ref: Explanation}}

  POST /v1/aggregate:
    operationId: aggregate
    summary: Count and sum documents of one kind
    description: One field is answered with its value, and a list of fields with an object.
    parameters: [Consistency, Consistency-Token]
    body:
      type: object
      required: [kind]
      properties:
        kind: {type: string}
        ancestor: {type: string}
        filter: {$ref: Filter}
        q: {type: string}
        groupBy: {$ref: FieldNames}
        sum: {$ref: FieldNames}
        min: {$ref: FieldNames}
        max: {$ref: FieldNames}
        explain: {type: boolean}
    list:
      type: object
      required: [group, count]
      properties: {group: {}, count: {type: integer}, sum: {}, min: {}, max: {}}
    beside: {explain: {$ref: Explanation}}

  GET /v1/kinds:
    operationId: listKinds
    summary: List the kinds that have a document or a declaration
    description: The kind `users` is listed only for a key with the scope `users:search`.
    page: {$ref: Kind}

  GET /v1/kinds/{kind}:
    operationId: getKind
    summary: Read a kind's indexes and rules, and how far they are built
    parameters: [If-None-Match]
    answers: {200: {$ref: Kind}}

  PUT /v1/kinds/{kind}:
    operationId: putKind
    summary: Declare a kind's indexes and rules
    description: New indexes are built in the background.
    parameters: [If-Match]
    body: {$ref: Kind}
    answers: {200: {$ref: Kind}}

  PATCH /v1/kinds/{kind}:
    operationId: patchKind
    summary: Change a kind's indexes and rules
    answers: {200: {$ref: Kind}}

schemas:
  FieldNames: {type: [string, array], items: {type: string}}

  Explanation:
    type: object
    required: [index, documentsRead]
    properties:
      index: {type: [array, "null"], items: {type: string}, description: The fields of the index that was used.}
      documentsRead: {type: integer}

  Kind:
    type: object
    properties:
      name: {type: string, readOnly: true, description: Only in the list of kinds.}
      indexes: {type: array, items: {$ref: Names}, examples: [[[city], [category, abv]]]}
      unique: {type: object, additionalProperties: {type: string}, description: Each lookup's name and its field.}
      schema: {type: [object, boolean], additionalProperties: true, description: A JSON Schema.}
      history: {$ref: Duration, description: How long earlier versions are kept.}
      state: {enum: [building, ready, failed], readOnly: true}
      builds:
        type: array
        readOnly: true
        items:
          type: object
          required: [documentsDone]
          properties:
            index: {$ref: Names}
            unique: {type: string}
            documentsDone: {type: integer}
      failures:
        type: array
        readOnly: true
        items:
          type: object
          required: [documents]
          properties:
            index: {$ref: Names}
            unique: {type: string}
            documents:
              type: array
              items:
                type: object
                required: [path, detail]
                properties:
                  path: {type: string}
                  detail: {type: string}
