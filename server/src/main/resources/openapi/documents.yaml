tag:
  name: Documents
  description: >-
    A path is pairs of kind and id, such as `breweries/new_belgium/beers/1554`. Documents under `users/ID/` go when
    that user goes. Users and organisations keep their own scopes and rules here.

operations:
  GET /v1/documents/{path*}:
    operationId: getDocument
    summary: Read a document
    parameters:
      - {name: pointer, description: Answers only the value at this JSON Pointer.}
      - {name: expand, description: Fields whose references to replace by their documents.}
      - {name: asOf, description: Reads it as it was then., schema: {$ref: Time}}
      - If-None-Match
    answers: {200: {description: The document or the value at the pointer.}}

  POST /v1/documents/{path*}:
    operationId: createDocument
    summary: Create a document under a random id
    description: The path ends in a kind. The answer's `Location` has the id.
    parameters: [ttl, Idempotency-Key]
    body: {$ref: Object}
    answers: {201: {$ref: Object}}

  PUT /v1/documents/{path*}:
    operationId: putDocument
    summary: Create or replace a document
    parameters: [ttl, If-Match, If-None-Match]
    body: {$ref: Object}
    answers: {200: {$ref: Object}, 201: {$ref: Object}}

  PATCH /v1/documents/{path*}:
    operationId: patchDocument
    summary: Change a document
    parameters: [ttl]
    answers: {200: {$ref: Object}}

  DELETE /v1/documents/{path*}:
    operationId: deleteDocument
    summary: Delete a document
    parameters: [If-Match]

  GET /v1/tree/{path*}:
    operationId: getTree
    summary: Read a document with all its descendants
    description: The ETag is the version of the whole entity group.
    parameters: [If-None-Match]
    list: {$ref: Document}

  GET /v1/history/{path*}:
    operationId: getHistory
    summary: List a document's earlier versions
    page: {$ref: PastDocument}

  POST /v1/transactions:
    operationId: transact
    summary: Make several writes, all or nothing
    parameters: [Idempotency-Key]
    body:
      type: object
      required: [operations]
      properties:
        operations:
          type: array
          maxItems: 1000
          items:
            type: object
            required: [op, path]
            properties:
              op: {enum: [put, patch, delete, move, check]}
              path: {type: string}
              body: {anyOf: [{$ref: Object}, {$ref: JsonPatch}]}
              to: {type: string, description: Where a move goes.}
              ttl: {$ref: Duration}
              ifMatch: {type: string, description: A document's version or a tree's.}
              ifNoneMatch: {type: string}
    answers:
      200:
        type: object
        required: [results]
        properties:
          results:
            type: array
            items:
              type: object
              required: [path, version]
              properties:
                path: {type: string}
                version: {type: [string, "null"]}

  GET /v1/counters/{name}:
    operationId: getCounter
    summary: Read a counter
    answers: {200: {$ref: Counter}}

  POST /v1/counters/{name}:
    operationId: count
    summary: Add to a counter
    parameters: [Idempotency-Key, If-Match]
    optionalBody:
      type: object
      properties:
        by: {type: integer, format: int64, description: 1 if it is left out.}
    answers: {200: {$ref: Counter}}

  DELETE /v1/counters/{name}:
    operationId: deleteCounter
    summary: Delete a counter
    parameters: [If-Match]

  GET /v1/changes:
    operationId: getChanges
    summary: Follow the changes, in commit order
    description: Every page has a cursor. With none it starts at the oldest change, and with `now` after the newest.
    parameters:
      - {name: kind, description: Kinds with commas between.}
      - {name: wait, description: How long to wait for a change; up to a minute., schema: {$ref: Duration}}
    page:
      type: object
      required: [type, path, version, time]
      properties:
        type: {type: string, examples: [created, updated, deleted, disabled, password-changed]}
        path: {type: string}
        version: {type: string}
        time: {$ref: Time}

schemas:
  Document:
    type: object
    required: [path, version]
    properties:
      path: {type: string}
      version: {type: string}
      expiresAt: {$ref: Time}
      body: {$ref: Object}

  PastDocument:
    type: object
    required: [path, version, body, time, until, key, actor]
    properties:
      path: {type: string}
      version: {type: string}
      expiresAt: {$ref: Time}
      body: {$ref: Object}
      time: {$ref: Time}
      until: {$ref: Time}
      key: {type: string, description: The id of the key that wrote it.}
      actor: {type: [string, "null"]}

  Counter:
    type: object
    required: [value]
    properties:
      value: {type: integer, format: int64}
