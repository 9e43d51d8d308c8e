// An image instruction is judged in its own GPU's encoding, however few addresses it scatters.
// RUN: not wavesmith check -mcpu=gfx1010 %s 2>&1 | FileCheck --implicit-check-not=error: %s

v_writelane_b32 v9, s8, 0
// CHECK: :[[@LINE+1]]:1: error: {{.*}}[writelane-before-nsa]
image_load v[4:7], [v0, v2], s[0:7] dmask:0xf dim:SQ_RSRC_IMG_2D
s_waitcnt vmcnt(0)

v_writelane_b32 v9, s8, 0
image_load v[4:7], v[0:1], s[0:7] dmask:0xf dim:SQ_RSRC_IMG_2D
s_waitcnt vmcnt(0)

// CHECK: :[[@LINE+1]]:1: error: {{.*}}[nsa-in-clause]
s_clause 1
image_load v[4:7], [v0, v2], s[0:7] dmask:0xf dim:SQ_RSRC_IMG_2D
image_load v[10:13], [v0, v2], s[0:7] dmask:0xf dim:SQ_RSRC_IMG_2D
s_endpgm
