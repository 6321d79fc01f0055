tag:
  name: Recovery
  description: One-time tokens, security questions and a second factor. Padron sends no mail; you deliver the tokens.

operations:
  POST /v1/users/{id}/tokens:
    operationId: issueToken
    summary: Issue a token that resets a password or proves an address
    parameters: [Idempotency-Key]
    body:
      type: object
      required: [purpose]
      properties:
        purpose: {$ref: Purpose}
        value: {type: string, description: The address that the token goes to.}
        ttl: {$ref: Duration}
    answers:
      201:
        type: object
        required: [token, purpose, value, expiresAt]
        properties:
          token: {type: string}
          purpose: {$ref: Purpose}
          value: {type: [string, "null"]}
          expiresAt: {$ref: Time}

  POST /v1/tokens/redeem:
    operationId: redeemToken
    summary: Spend a token
    description: A reset carries the new password. A wrong, spent or expired token gets 403 `denied`.
    body:
      type: object
      required: [token, purpose]
      properties:
        token: {type: string}
        purpose: {$ref: Purpose}
        password: {type: string}
        passwordHash: {$ref: PasswordHash}
        passwordParams: {$ref: PasswordParams}
    answers: {200: {$ref: UserId}}

  GET /v1/users/{id}/security-questions:
    operationId: getSecurityQuestions
    summary: Read a user's questions
    parameters:
      - {name: random, description: Gives one of them., schema: {type: boolean}}
    answers: {200: {$ref: Questions}}

  PUT /v1/users/{id}/security-questions:
    operationId: setSecurityQuestions
    summary: Replace a user's questions
    parameters: [If-Match]
    body:
      type: object
      required: [questions]
      properties:
        questions:
          type: array
          items:
            type: object
            required: [question, answer]
            properties:
              question: {type: string}
              answer: {type: string}
    answers: {200: {$ref: Questions}}

  POST /v1/users/{id}/security-questions/verify:
    operationId: verifySecurityAnswers
    summary: Check answers
    description: A wrong one gets 403 `denied`, and counts towards the lockout.
    body:
      type: object
      required: [answers]
      properties:
        answers:
          type: array
          items:
            type: object
            required: [id, answer]
            properties:
              id: {type: string}
              answer: {type: string}
    answers: {200: {$ref: UserId}}

  GET /v1/users/{id}/totp:
    operationId: getTotp
    summary: Tell whether a user has a second factor
    parameters: [If-None-Match]
    answers: {200: {$ref: TotpState}}

  POST /v1/users/{id}/totp:
    operationId: enrolTotp
    summary: Begin to enrol an authenticator app
    optionalBody:
      type: object
      properties:
        issuer: {type: string}
        account: {type: string}
    answers:
      201:
        type: object
        required: [secret, uri]
        properties:
          secret: {type: string}
          uri: {type: string, description: To show as a QR code.}

  POST /v1/users/{id}/totp/confirm:
    operationId: confirmTotp
    summary: Finish enrolling, with a code from the app
    body:
      type: object
      required: [totp]
      properties:
        totp: {type: string}
    answers: {200: {$ref: RecoveryCodes}}

  DELETE /v1/users/{id}/totp:
    operationId: removeTotp
    summary: Remove the second factor
    parameters: [If-Match]

  POST /v1/users/{id}/recovery-codes:
    operationId: renewRecoveryCodes
    summary: Replace the recovery codes
    answers: {200: {$ref: RecoveryCodes}}

schemas:
  Purpose: {enum: [reset-password, verify-email, verify-phone, change-email]}

  Question:
    type: object
    required: [id, question]
    properties:
      id: {type: string}
      question: {type: string}

  Questions:
    type: object
    required: [questions]
    properties:
      questions: {type: array, items: {$ref: Question}}

  TotpState:
    type: object
    required: [enabled, recoveryCodesLeft]
    properties:
      enabled: {type: boolean}
      recoveryCodesLeft: {type: integer}

  RecoveryCodes:
    type: object
    required: [recoveryCodes]
    properties:
      recoveryCodes: {$ref: Names}
