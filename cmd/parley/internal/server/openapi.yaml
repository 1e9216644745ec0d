openapi: 3.0.3
info:
  title: Parley
  version: 0.1.0
  description: |
    What `parley serve` offers. Every text in an answer may come from a file or a message: show it as text, never as markup.
    A name may be an IRI, a prefixed name, a local name or a label. Counts of branches are exact, and may pass 2^53.
    Under /api/ and /store, a parameter that is not described here is refused.
paths:
  /api/status:
    get:
      operationId: getStatus
      summary: What is loaded, and whether the files have changed for the worse since
      parameters: [{$ref: "#/components/parameters/workspace"}]
      responses:
        "200": {description: The status, content: {application/json: {schema: {$ref: "#/components/schemas/Status"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/reload:
    post:
      operationId: reload
      summary: Read the files again now
      security: [{}, {token: []}]
      parameters:
        - {name: updates, in: query, description: "What becomes of the updates so far. To discard them needs --allow-update.", schema: {type: string, enum: [keep, discard], default: keep}}
      responses:
        "200": {description: The new status, content: {application/json: {schema: {$ref: "#/components/schemas/Status"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/backup:
    get:
      operationId: backup
      summary: Copy the embedded store as it now is
      security: [{}, {token: []}]
      responses:
        "200": {description: A file that --store can open, content: {application/octet-stream: {schema: {type: string, format: binary}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/workspaces:
    post:
      operationId: createWorkspace
      summary: Load files into a scratch workspace
      description: |
        The files load as one ontology, apart from the served data. They can import one another and CommOnt, and nothing else.
        The workspace is read-only, has a monitor of its own, and expires when it has not been used for a while.
      parameters:
        - {name: name, in: query, description: The name of a file that is sent as the whole body, schema: {type: string}}
        - {name: ignore-missing-imports, in: query, schema: {type: boolean, default: false}}
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema: {type: object, properties: {file: {type: array, items: {type: string, format: binary}}}}
          "*/*":
            schema: {type: string, format: binary}
      responses:
        "201": {description: "Its status, whose `workspace` addresses it", content: {application/json: {schema: {$ref: "#/components/schemas/Status"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/workspaces/{id}:
    delete:
      operationId: deleteWorkspace
      summary: Give up a scratch workspace before it expires
      parameters: [{name: id, in: path, required: true, schema: {type: string}}]
      responses:
        "204": {description: It is gone}
        default: {$ref: "#/components/responses/Problem"}
  /api/protocols:
    get:
      operationId: listProtocols
      summary: The protocols, in the order of their files and then by name
      parameters: [{$ref: "#/components/parameters/workspace"}]
      responses:
        "200":
          description: The list, which may be empty
          content:
            application/json:
              schema:
                type: object
                required: [protocols]
                properties: {protocols: {type: array, items: {$ref: "#/components/schemas/Protocol"}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/check:
    get:
      operationId: check
      summary: Modelling mistakes, as `parley check` finds them
      parameters: [{$ref: "#/components/parameters/workspace"}]
      responses:
        "200": {description: The findings, content: {application/json: {schema: {$ref: "#/components/schemas/Findings"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/traces:
    get:
      operationId: getTraces
      summary: Branches and their traces, as `parley traces` lists them
      parameters:
        - $ref: "#/components/parameters/workspace"
        - {name: protocol, in: query, description: All of them if it is left out, schema: {type: string}}
        - {name: steps, in: query, description: Add what each act starts and ends, schema: {type: boolean, default: false}}
        - $ref: "#/components/parameters/limit"
        - {name: format, in: query, schema: {type: string, enum: [json, text, csv, latex], default: json}}
      responses:
        "200":
          description: The traces
          content:
            application/json: {schema: {$ref: "#/components/schemas/Traces"}}
            text/*: {}
        default: {$ref: "#/components/responses/Problem"}
  /api/diagram:
    get:
      operationId: getDiagram
      summary: A protocol's state diagram, as `parley draw` draws it
      parameters:
        - $ref: "#/components/parameters/workspace"
        - {name: protocol, in: query, description: All of them if it is left out, schema: {type: array, items: {type: string}}}
        - $ref: "#/components/parameters/fluents"
        - {name: format, in: query, schema: {type: string, enum: [svg, png, dot, mermaid], default: svg}}
      responses:
        "200": {description: The diagram, content: {image/svg+xml: {}, image/png: {}, text/*: {}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/compare:
    get:
      operationId: compare
      summary: How two protocols relate, as `parley compare` says it
      parameters:
        - $ref: "#/components/parameters/workspace"
        - {name: left, in: query, description: Both may be left out if there are just two protocols, schema: {type: string}}
        - {name: right, in: query, schema: {type: string}}
        - {name: role, in: query, description: "Pairs two actors, as `a=b`", schema: {type: array, items: {type: string}}}
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/fluents"
        - {name: format, in: query, description: "`html` is the self-contained report, which a page of this server may frame", schema: {type: string, enum: [json, html, svg, text, csv, latex, turtle], default: json}}
      responses:
        "200":
          description: The comparison
          content:
            application/json: {schema: {$ref: "#/components/schemas/Comparison"}}
            image/svg+xml: {}
            text/*: {}
        default: {$ref: "#/components/responses/Problem"}
  /api/catalog:
    get:
      operationId: getCatalog
      summary: How every pair of protocols relates, or how like each is to one, as `parley catalog` says it
      parameters:
        - $ref: "#/components/parameters/workspace"
        - {name: like, in: query, description: Rank the others against this protocol, schema: {type: string}}
        - {name: skip-broken, in: query, schema: {type: boolean, default: false}}
        - {name: format, in: query, schema: {type: string, enum: [json, html, svg, text, csv, latex, turtle], default: json}}
      responses:
        "200":
          description: The catalog, or the ranking
          content:
            application/json: {schema: {oneOf: [{$ref: "#/components/schemas/Catalog"}, {$ref: "#/components/schemas/Ranking"}]}}
            image/svg+xml: {}
            text/*: {}
        default: {$ref: "#/components/responses/Problem"}
  /api/explain:
    get:
      operationId: explain
      summary: A proof of a fact that is written in names, or of an inconsistency
      parameters:
        - $ref: "#/components/parameters/workspace"
        - {name: fact, in: query, description: "A subject, a property and a value, such as `ann a Adult`", schema: {type: string}}
        - {name: inconsistency, in: query, schema: {type: boolean, default: false}}
      responses:
        "200": {description: The proof, content: {application/json: {schema: {$ref: "#/components/schemas/Proof"}}}}
        default: {$ref: "#/components/responses/Problem"}
    post:
      operationId: explainFact
      summary: A proof of a fact in whole terms, as a query returned them
      parameters: [{$ref: "#/components/parameters/workspace"}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [subject, predicate, object]
              properties:
                subject: {$ref: "#/components/schemas/Term"}
                predicate: {$ref: "#/components/schemas/Term"}
                object: {$ref: "#/components/schemas/Term"}
      responses:
        "200": {description: The proof, content: {application/json: {schema: {$ref: "#/components/schemas/Proof"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/monitor:
    get:
      operationId: getMonitor
      summary: The account of all that the monitor has been told
      parameters: [{$ref: "#/components/parameters/workspace"}]
      responses:
        "200": {description: The summary, content: {application/json: {schema: {$ref: "#/components/schemas/Summary"}}}}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      operationId: restartMonitor
      summary: Forget all conversations, and go by the protocols as they now are
      security: [{}, {token: []}]
      parameters: [{$ref: "#/components/parameters/workspace"}]
      responses:
        "200": {description: The last summary, content: {application/json: {schema: {$ref: "#/components/schemas/Summary"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/monitor/messages:
    post:
      operationId: postMessages
      summary: Tell the monitor of messages and events
      description: If any record is malformed, none is taken.
      security: [{}, {token: []}]
      parameters: [{$ref: "#/components/parameters/workspace"}]
      requestBody: {$ref: "#/components/requestBodies/Records"}
      responses:
        "200":
          description: What followed from them
          content:
            application/json:
              schema:
                type: object
                required: [events]
                properties: {events: {type: array, items: {$ref: "#/components/schemas/Event"}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/monitor/permitted:
    get:
      operationId: isActionPermitted
      summary: Whether the constraints permit an action now
      parameters:
        - $ref: "#/components/parameters/workspace"
        - {name: action, in: query, required: true, description: "A term, such as `consume(water,5)`", schema: {type: string}}
      responses:
        "200": {description: The answer, content: {application/json: {schema: {$ref: "#/components/schemas/Permission"}}}}
        default: {$ref: "#/components/responses/Problem"}
    post:
      operationId: isRecordPermitted
      summary: Whether one message may be sent, or one action taken. Asking changes nothing.
      parameters: [{$ref: "#/components/parameters/workspace"}]
      requestBody: {$ref: "#/components/requestBodies/Records"}
      responses:
        "200": {description: The answer, content: {application/json: {schema: {$ref: "#/components/schemas/Permission"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/monitor/expected:
    get:
      operationId: getExpected
      summary: What may come next in a conversation, or what may start one
      parameters:
        - $ref: "#/components/parameters/workspace"
        - {name: conversation, in: query, schema: {type: string}}
      responses:
        "200":
          description: The kinds of message that would fit
          content:
            application/json:
              schema:
                type: object
                required: [expected]
                properties: {expected: {type: array, items: {$ref: "#/components/schemas/Expectation"}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/monitor/conversations:
    get:
      operationId: listConversations
      summary: The threads that are open, oldest first
      parameters:
        - $ref: "#/components/parameters/workspace"
        - $ref: "#/components/parameters/limit"
      responses:
        "200":
          description: The first of them
          content:
            application/json:
              schema:
                type: object
                required: [conversations, total]
                properties:
                  conversations: {type: array, items: {$ref: "#/components/schemas/Thread"}}
                  total: {type: integer}
        default: {$ref: "#/components/responses/Problem"}
  /api/events:
    get:
      operationId: followEvents
      summary: Server-sent events
      description: |
        | event | data |
        |---|---|
        | `status` | a Status: first of all, and then when the data has changed or a reload has failed |
        | `monitor` | an Event, with an id |
        | `restart` | the last Summary of a monitor that has given way to a new one |
        | `lost` | `{"count": n}`: the follower fell so far behind that n events are no longer kept |
      parameters:
        - $ref: "#/components/parameters/workspace"
        - {name: replay, in: query, description: Begin with the recent events that are still kept, schema: {type: boolean, default: false}}
        - {name: Last-Event-ID, in: header, description: "Go on after this event. With an id from an earlier run of the server, begin with the first of this run.", schema: {type: string}}
      responses:
        "200": {description: The stream, content: {text/event-stream: {}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/openapi.json:
    get:
      operationId: getDescription
      summary: This description
      responses:
        "200": {description: OpenAPI 3.0, content: {application/json: {schema: {type: object}}}}
  /sparql:
    description: |
      The SPARQL 1.1 Protocol. A query may be SQWRL too, and need not declare the prefixes of the Status.
      A refusal is plain text, or a Problem if Accept lists `application/json`.
    parameters: [{$ref: "#/components/parameters/workspace"}]
    get:
      operationId: query
      summary: Answer a query, or without one describe the service
      parameters:
        - {name: query, in: query, schema: {type: string}}
        - {name: default-graph-uri, in: query, schema: {type: array, items: {type: string}}}
        - {name: named-graph-uri, in: query, schema: {type: array, items: {type: string}}}
      responses:
        "200": {$ref: "#/components/responses/Results"}
        default: {$ref: "#/components/responses/Refusal"}
    post:
      operationId: queryOrUpdate
      summary: Answer a query, or carry out an update
      security: [{}, {token: []}]
      requestBody:
        required: true
        content: {application/sparql-query: {}, application/sparql-update: {}, application/x-www-form-urlencoded: {}}
      responses:
        "200": {$ref: "#/components/responses/Results"}
        "204": {description: The update is done}
        default: {$ref: "#/components/responses/Refusal"}
  /store:
    description: The Graph Store Protocol, on what is asserted. Any path under `/store/` is itself the name of a graph.
    parameters:
      - $ref: "#/components/parameters/workspace"
      - {name: graph, in: query, schema: {type: string}}
      - {name: default, in: query, allowEmptyValue: true, schema: {type: boolean}}
    get:
      operationId: getGraph
      responses:
        "200": {description: The graph, content: {"*/*": {}}}
        default: {$ref: "#/components/responses/Refusal"}
    put:
      operationId: replaceGraph
      security: [{}, {token: []}]
      requestBody: {content: {"*/*": {}}}
      responses: &written
        "201": {description: The graph is new}
        "204": {description: The graph has changed}
        default: {$ref: "#/components/responses/Refusal"}
    post:
      operationId: mergeGraph
      security: [{}, {token: []}]
      requestBody: {content: {"*/*": {}}}
      responses: *written
    delete:
      operationId: dropGraph
      security: [{}, {token: []}]
      responses:
        "204": {description: The graph is gone}
        default: {$ref: "#/components/responses/Refusal"}
  /health:
    get:
      operationId: getHealth
      summary: Whether what is served is what the files say
      responses:
        "200":
          description: The server answers. If `status` is `stale`, it does so from the last good state.
          content:
            application/json:
              schema:
                type: object
                required: [status]
                properties:
                  status: {type: string, enum: [ok, stale]}
                  reloadError: {$ref: "#/components/schemas/Problem"}
  /metrics:
    get:
      operationId: getMetrics
      summary: Metrics, for Prometheus
      responses:
        "200": {description: The text format, content: {text/plain: {}}}
components:
  securitySchemes:
    token: {type: http, scheme: bearer, description: "Needed for changes, if the server has one. Basic authentication may carry it as the password."}
  parameters:
    workspace: {name: workspace, in: query, description: "A scratch workspace, in place of the served data", schema: {type: string}}
    fluents: {name: fluents, in: query, description: Which fluents a diagram shows, schema: {type: string, enum: [all, commitments, none], default: all}}
    limit: {name: limit, in: query, description: The most to list, schema: {type: integer, minimum: 1, maximum: 100000, default: 1000}}
  requestBodies:
    Records:
      description: Records as a log has them, in JSON, FIPA ACL, KQML or ASTRA.
      required: true
      content:
        application/json:
          schema: {oneOf: [{type: object}, {type: array, items: {type: object}}]}
          example: {performative: request, sender: ann, receiver: shop, content: "price(apple)", conversation-id: c1}
        text/plain: {}
  responses:
    Problem: {description: A refusal, content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
    Refusal: {description: A refusal, content: {text/plain: {}, application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
    Results:
      description: Results, or a graph. If an error comes after the first byte, the connection is broken off.
      content:
        application/sparql-results+json: {}
        application/sparql-results+xml: {}
        text/csv: {}
        text/tab-separated-values: {}
        text/turtle: {}
        application/n-triples: {}
        application/n-quads: {}
        application/trig: {}
        application/rdf+xml: {}
        application/ld+json: {}
  schemas:
    Texts: {type: array, items: {type: string}}
    Bindings: {type: object, additionalProperties: {type: string}}
    Problem:
      type: object
      required: [code, message]
      properties:
        code:
          type: string
          enum: [bad-request, syntax, mistakes, inconsistent, missing-import, unreadable, unproved, limit, timeout, busy, not-found, no-workspace, conflict,
            read-only, unauthorized, forbidden, method-not-allowed, not-acceptable, unsupported-media-type, store, internal]
        message: {type: string, description: "The whole of it, for people"}
        file: {type: string}
        line: {type: integer, description: From 1}
        column: {type: integer, description: From 1}
        excerpt: {type: string, description: "The line at fault, or the part of it near the fault"}
        caret: {type: integer, description: "How many characters of the excerpt are before the fault, unless none is"}
        limit: {type: string, description: The flag of the limit that was passed}
        findings: {type: array, items: {$ref: "#/components/schemas/Finding"}}
        events: {type: array, description: What followed from the records that were taken before the refusal, items: {$ref: "#/components/schemas/Event"}}
    Status:
      type: object
      required: [version, loaded, files, prefixes, writable, updated, maxBody]
      properties:
        workspace: {type: string, description: The id of a scratch workspace}
        expires: {type: string, format: date-time, description: When it goes unless it is used again}
        version: {type: integer, description: Grows with each reload and update}
        loaded: {type: string, format: date-time}
        files: {$ref: "#/components/schemas/Texts"}
        prefixes: {$ref: "#/components/schemas/Bindings"}
        writable: {type: boolean}
        updated: {type: boolean, description: Updates have been made that the files do not hold}
        maxBody: {type: integer, description: The most bytes that a request may send}
        dataError: {$ref: "#/components/schemas/Problem"}
        reloadError: {$ref: "#/components/schemas/Problem"}
      description: "`dataError` says why queries are refused, as they are on inconsistent data. `reloadError` says why the files, or a shared store, as they now are could not be loaded."
    Protocol:
      type: object
      required: [name, iri, file, states, transitions]
      properties:
        name: {type: string}
        iri: {type: string}
        file: {type: string}
        states: {type: integer}
        transitions: {type: integer}
        error: {$ref: "#/components/schemas/Problem"}
      description: "With an `error`, the protocol cannot be run and its counts are 0."
    Finding:
      type: object
      required: [severity, code, subject, problem, cure]
      properties:
        severity: {type: string, enum: [error, warning, note]}
        code: {type: string}
        subject: {type: string}
        problem: {type: string}
        cure: {type: string}
        file: {type: string}
        line: {type: integer}
    Findings:
      type: object
      required: [errors, warnings, notes, findings]
      properties:
        errors: {type: integer}
        warnings: {type: integer}
        notes: {type: integer}
        incomplete: {type: boolean}
        findings: {type: array, items: {$ref: "#/components/schemas/Finding"}}
    Traces:
      type: object
      description: Each member is keyed by the protocols' names.
      required: [traces, branches, protocols]
      properties:
        traces:
          type: object
          additionalProperties:
            type: array
            items:
              type: object
              required: [transitions, trace]
              properties:
                transitions: {$ref: "#/components/schemas/Texts"}
                trace: {$ref: "#/components/schemas/Texts"}
                steps: {type: array, items: {$ref: "#/components/schemas/Step"}}
        branches: {type: object, description: Null where the count is unknown, additionalProperties: {type: number, nullable: true}}
        protocols:
          type: object
          additionalProperties:
            type: object
            required: [iri, branchesAtLeast, listed, outcomes, initial]
            properties:
              iri: {type: string}
              branchesAtLeast: {type: number}
              listed: {type: integer}
              outcomes: {type: integer}
              initial: {$ref: "#/components/schemas/Texts"}
        incomplete: {type: boolean}
    Step:
      type: object
      required: [transition, act, from, to, senders, receivers, initiates, terminates, holds]
      properties:
        transition: {type: string}
        act: {type: string}
        from: {type: string}
        to: {type: string}
        senders: {$ref: "#/components/schemas/Texts"}
        receivers: {$ref: "#/components/schemas/Texts"}
        initiates: {$ref: "#/components/schemas/Texts"}
        terminates: {$ref: "#/components/schemas/Texts"}
        holds: {$ref: "#/components/schemas/Texts"}
    Comparison:
      type: object
      description: Arrays of two hold the left's value and then the right's. docs/compare.md explains each member.
      required: [left, right, leftIRI, rightIRI, branches, branchesAtLeast, cyclic, relations, strongest, undecided, inverse, inverseStrongest,
        inverseUndecided, limits, outcomes, matching, listed, clones, verdicts, inverseVerdicts]
      properties:
        left: {type: string}
        right: {type: string}
        leftIRI: {type: string}
        rightIRI: {type: string}
        branches: {type: array, items: {type: number, nullable: true}}
        branchesAtLeast: {type: array, items: {type: number}}
        cyclic: {type: array, items: {type: boolean}}
        relations: {$ref: "#/components/schemas/Texts"}
        strongest: {$ref: "#/components/schemas/Texts"}
        undecided: {$ref: "#/components/schemas/Texts"}
        inverse: {$ref: "#/components/schemas/Texts"}
        inverseStrongest: {$ref: "#/components/schemas/Texts"}
        inverseUndecided: {$ref: "#/components/schemas/Texts"}
        limits: {type: array, items: {$ref: "#/components/schemas/Limit"}}
        incomplete: {type: boolean}
        outcomes:
          type: object
          required: [counts, within, alignments, undecided]
          properties:
            counts: {type: array, items: {type: integer}}
            within: {type: array, items: {type: string, nullable: true}}
            alignments: {type: array, items: {$ref: "#/components/schemas/Alignment"}}
            undecided: {type: array, items: {type: boolean}}
        matching:
          type: object
          nullable: true
          required: [complete, size, f, g, alignment, pairs, omitted]
          properties:
            complete: {type: boolean}
            size: {type: number}
            f: {type: number}
            g: {type: number}
            alignment: {$ref: "#/components/schemas/Alignment"}
            pairs: {type: array, items: {$ref: "#/components/schemas/Pair"}}
            omitted: {type: integer}
        valuations: {type: array, items: {type: array, items: {$ref: "#/components/schemas/Valuation"}}}
        listed: {type: array, items: {type: array, items: {$ref: "#/components/schemas/Branch"}}}
        clones:
          type: array
          items:
            type: object
            required: [content, individuals]
            properties: {content: {type: string}, individuals: {$ref: "#/components/schemas/Texts"}}
        verdicts: {type: array, items: {$ref: "#/components/schemas/Verdict"}}
        inverseVerdicts: {type: array, items: {$ref: "#/components/schemas/Verdict"}}
    Limit: {type: object, required: [name, max], properties: {name: {type: string}, max: {type: integer}}}
    Valuation: {type: array, nullable: true, minItems: 4, maxItems: 4, items: {type: integer}}
    Alignment:
      type: array
      nullable: true
      items: {type: object, required: [left, right], properties: {left: {type: string}, right: {type: string}}}
    Branch:
      type: object
      required: [transitions, acts, trace]
      properties:
        number: {type: integer}
        transitions: {$ref: "#/components/schemas/Texts"}
        acts: {$ref: "#/components/schemas/Texts"}
        trace: {$ref: "#/components/schemas/Texts"}
    Pair:
      type: object
      required: [left, right, count, stretches, differs]
      properties:
        left: {$ref: "#/components/schemas/Branch"}
        right: {$ref: "#/components/schemas/Branch"}
        count: {type: number}
        stretches: {type: array, items: {$ref: "#/components/schemas/Stretch"}}
        differs: {type: object, additionalProperties: {type: boolean}}
        valuation: {$ref: "#/components/schemas/Valuation"}
    Span: {type: object, required: [from, to], properties: {from: {type: integer}, to: {type: integer}}}
    Stretch:
      type: object
      required: [left, right, fluents, onlyLeft, onlyRight]
      properties:
        left: {$ref: "#/components/schemas/Span"}
        right: {$ref: "#/components/schemas/Span"}
        fluents:
          type: array
          items:
            type: object
            required: [left, right, order]
            properties: {left: {type: string}, right: {type: string}, order: {type: string, enum: [equivalent, more specific, more general]}}
        onlyLeft: {$ref: "#/components/schemas/Texts"}
        onlyRight: {$ref: "#/components/schemas/Texts"}
    Verdict:
      type: object
      required: [relation, answer]
      properties:
        relation: {type: string}
        answer: {type: string, enum: ["yes", "no", undecided]}
        follows: {type: string}
        limit: {$ref: "#/components/schemas/Limit"}
        witness:
          type: object
          required: [alignment, pairs, omitted]
          properties:
            alignment: {$ref: "#/components/schemas/Alignment"}
            pairs: {type: array, items: {$ref: "#/components/schemas/Pair"}}
            omitted: {type: integer}
        reason:
          type: object
          required: [cause]
          properties:
            cause: {type: string, enum: [too many branches, too few branches, too few partners]}
            shortage: {$ref: "#/components/schemas/Shortage"}
    Shortage:
      type: object
      required: [alignment, branches, partners, examples, omitted]
      properties:
        alignment: {$ref: "#/components/schemas/Alignment"}
        branches: {type: number}
        partners: {type: number}
        omitted: {type: integer}
        examples:
          type: array
          items:
            type: object
            required: [branch, count, nearest, difference, namesakes]
            properties:
              branch: {$ref: "#/components/schemas/Branch"}
              count: {type: number}
              nearest: {$ref: "#/components/schemas/Branch"}
              difference: {$ref: "#/components/schemas/Stretch"}
              namesakes: {type: array, items: {$ref: "#/components/schemas/Texts"}}
    Catalog:
      type: object
      required: [protocols, entries, classes, order, relations, skipped, limits]
      properties:
        protocols: {$ref: "#/components/schemas/Texts"}
        entries: {type: array, items: {$ref: "#/components/schemas/Entry"}}
        classes: {type: array, items: {$ref: "#/components/schemas/Texts"}}
        order:
          type: array
          items: {type: object, required: [from, to, relation], properties: {from: {type: integer}, to: {type: integer}, relation: {type: string}}}
        relations:
          type: array
          items:
            type: object
            required: [left, right, strongest, undecided, within]
            properties:
              left: {type: string}
              right: {type: string}
              strongest: {$ref: "#/components/schemas/Texts"}
              undecided: {$ref: "#/components/schemas/Texts"}
              within: {type: string, nullable: true}
              withinUndecided: {type: boolean}
        skipped: {$ref: "#/components/schemas/Skipped"}
        limits: {type: array, items: {$ref: "#/components/schemas/Limit"}}
        incomplete: {type: boolean}
    Ranking:
      type: object
      required: [like, ranking, skipped, limits]
      properties:
        like: {$ref: "#/components/schemas/Entry"}
        ranking:
          type: array
          items:
            type: object
            required: [protocol, iri, strongest, undecided, within, inverse, inverseUndecided, similarity, equivalence]
            properties:
              protocol: {type: string}
              iri: {type: string}
              strongest: {$ref: "#/components/schemas/Texts"}
              undecided: {$ref: "#/components/schemas/Texts"}
              within: {type: string, nullable: true}
              withinUndecided: {type: boolean}
              inverse: {$ref: "#/components/schemas/Texts"}
              inverseUndecided: {$ref: "#/components/schemas/Texts"}
              similarity: {type: number, nullable: true}
              equivalence: {type: number, nullable: true}
        skipped: {$ref: "#/components/schemas/Skipped"}
        limits: {type: array, items: {$ref: "#/components/schemas/Limit"}}
        incomplete: {type: boolean}
    Entry:
      type: object
      required: [name, iri, file, branches, outcomes]
      properties:
        name: {type: string}
        iri: {type: string}
        file: {type: string}
        branches: {type: number, nullable: true}
        outcomes: {type: integer}
    Skipped:
      type: array
      items:
        type: object
        required: [protocol, file, reasons]
        properties: {protocol: {type: string}, file: {type: string}, reasons: {$ref: "#/components/schemas/Texts"}}
    Term:
      type: object
      description: A term, as SPARQL's JSON results spell it.
      required: [type, value]
      properties:
        type: {type: string, enum: [uri, bnode, literal]}
        value: {type: string}
        datatype: {type: string}
        "xml:lang": {type: string}
    Proof:
      type: object
      description: Each step comes after its premises. The last is what was to be explained.
      required: [steps]
      properties:
        incomplete: {type: boolean}
        steps:
          type: array
          items:
            type: object
            required: [id, claim, reason]
            properties:
              id: {type: integer, description: The step's place in the list}
              claim: {type: string}
              reason: {type: string, enum: [stated, axiom, rule, built-in, equality, classified, carried, read]}
              rule: {type: string}
              text: {type: string}
              file: {type: string}
              line: {type: integer}
              transitions: {$ref: "#/components/schemas/Texts"}
              premises: {type: array, items: {type: integer}}
    Thread:
      type: object
      required: [conversation, protocol, state, final, bindings, fluents]
      properties:
        conversation: {type: string}
        thread: {type: string, description: "The receiver for whom it was made, if the conversation has several"}
        protocol: {type: string}
        state: {type: string}
        final: {type: boolean}
        bindings: {$ref: "#/components/schemas/Bindings"}
        fluents: {$ref: "#/components/schemas/Texts"}
    Event:
      type: object
      description: A line of `parley monitor --format jsonl`.
      required: ["n", event]
      properties:
        "n": {type: integer, description: The number of the record behind it}
        event: {type: string, enum: [started, advanced, ended, failed, unmatched, ambiguous, timeout, cancel-requested, cancelled, cancel-failed, violation, prevented]}
        conversation: {type: string}
        thread: {type: string}
        protocol: {type: string}
        state: {type: string}
        final: {type: boolean}
        performative: {type: string}
        sender: {type: string}
        receiver: {type: string}
        constraint: {type: string}
        bindings: {$ref: "#/components/schemas/Bindings"}
        fluents: {$ref: "#/components/schemas/Texts"}
        unlisted-fluents: {type: integer, description: How many fluents of agents who had a role before are left out}
        expected: {$ref: "#/components/schemas/Texts"}
        reason: {type: string}
    Expectation:
      type: object
      required: [text, performative, sender, receivers, content]
      properties:
        text: {type: string, description: All of it in words}
        performative: {type: string}
        sender: {type: string, description: "A name, or a pattern such as `?buyer`"}
        receivers: {$ref: "#/components/schemas/Texts"}
        content: {type: string}
        topics: {$ref: "#/components/schemas/Texts"}
        protocol: {type: string, description: The protocol that it would start; absent within a conversation}
        by: {type: string, format: date-time}
    Permission:
      type: object
      required: [permitted, because]
      properties:
        permitted: {type: boolean}
        because:
          type: array
          items:
            type: object
            required: [reason]
            properties: {constraint: {type: string}, reason: {type: string}}
    Summary:
      type: object
      required: ["n", event, conversations, events, open-commitments, commitments, stale]
      properties:
        "n": {type: integer, description: The number of records}
        event: {type: string, enum: [summary]}
        stale: {type: boolean, description: "The data has changed since the monitor began, and it goes by the protocols as they were"}
        conversations: {type: object, description: Counts by outcome, additionalProperties: {type: integer}}
        events: {type: object, description: Counts by kind, additionalProperties: {type: integer}}
        open-commitments: {type: integer}
        commitments:
          type: array
          items:
            type: object
            required: [conversation, abandoned]
            properties:
              conversation: {type: string}
              debtor: {type: string}
              creditor: {type: string}
              fluent: {type: string}
              abandoned: {type: boolean}
        pending:
          type: array
          description: The constraints that are neither met nor violated yet
          items:
            type: object
            required: [constraint, instances]
            properties: {constraint: {type: string}, instances: {type: integer}}
        notes: {type: array, description: Why a constraint may have had nothing to judge, items: {type: string}}
