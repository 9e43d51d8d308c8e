// Findings as JSON and as SARIF, from a source and from an object.
// RUN: rm -rf %t && mkdir %t && cp %s '%t/a "b".s' && cd %t
// RUN: not wavesmith check -mcpu=gfx942 --format=json 'a "b".s' | FileCheck --check-prefix=JSON %s
// RUN: not wavesmith check -mcpu=gfx942 --format=sarif 'a "b".s' | FileCheck --check-prefix=SARIF %s
// RUN: wavesmith asm -mcpu=gfx942 -c %s -o k.o
// RUN: not wavesmith check --format=sarif k.o | FileCheck --check-prefix=OBJECT %s
// RUN: echo s_endpgm | wavesmith check -mcpu=gfx942 --format=json - | FileCheck --check-prefix=CLEAN %s

.macro use r
  /* é */ v_mov_b32 v2, \r
.endm
k:
  ds_read_b32 v1, v0
  use v1
  s_endpgm

// JSON:      "rule": "read-in-flight",
// JSON-NEXT: "severity": "error",
// JSON:      "advice": "insert s_waitcnt lgkmcnt(0) before it",
// JSON:      "file": "a \"b\".s",
// JSON-NEXT: "line": 10,
// JSON-NEXT: "column": 12,
// JSON:      "kind": "expansion",
// JSON:      "line": 14,
// JSON:      "instruction": "v_mov_b32_e32 v2, v1"
// JSON:      "related": [
// JSON:      "line": 13,

// Here a column counts characters, not bytes.
// SARIF:      "version": "2.1.0",
// SARIF:      "id": "read-in-flight",
// SARIF:      "fullDescription": {
// SARIF-NEXT: "text": "A register is read before
// SARIF:      "help": {
// SARIF-NEXT: "text": "A register is read before
// SARIF:      "ruleId": "read-in-flight",
// SARIF-NEXT: "level": "error",
// SARIF:      "uri": "a%20%22b%22.s"
// SARIF:      "startLine": 10,
// SARIF-NEXT: "startColumn": 11,
// SARIF-NEXT: "endLine": 10,
// SARIF-NEXT: "endColumn": 27
// SARIF:      "text": "expanded from here"
// SARIF:      "startLine": 14,
// SARIF:      "startLine": 13,

// OBJECT: "uri": "k.o"
// OBJECT: "absoluteAddress": 8
// OBJECT: "fullyQualifiedName": "k.o:k+0x8"

// CLEAN: "findings": []
