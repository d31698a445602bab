;; The one operation of cuestep's own networks. convolve.wasm is made from this by bench/model/finder/build.sh.
(module
  (import "host" "memory" (memory 1))

  ;; For each of `cells` cells, adds to 16 floats of `output` the weighted inputs of its taps. An input counts only
  ;; if it is positive. `table` has `taps` cell numbers for each cell, with 0 for none. Numbers start at 1.
  (func (export "convolve")
    (param $output i32) (param $outputBytes i32) (param $input i32) (param $inputBytes i32)
    (param $table i32) (param $taps i32) (param $cells i32) (param $weights i32)
    (local $a v128) (local $b v128) (local $c v128) (local $d v128) (local $value v128)
    (local $weight i32) (local $lastTap i32) (local $cell i32) (local $at i32) (local $end i32)
    (loop $eachCell
      (local.set $a (v128.load offset=0 (local.get $output)))
      (local.set $b (v128.load offset=16 (local.get $output)))
      (local.set $c (v128.load offset=32 (local.get $output)))
      (local.set $d (v128.load offset=48 (local.get $output)))
      (local.set $weight (local.get $weights))
      (local.set $lastTap (i32.add (local.get $table) (i32.shl (local.get $taps) (i32.const 2))))
      (loop $eachTap
        (if (local.tee $cell (i32.load (local.get $table)))
          (then
            (local.set $end (i32.add (local.get $input) (i32.mul (local.get $cell) (local.get $inputBytes))))
            (local.set $at (i32.sub (local.get $end) (local.get $inputBytes)))
            (loop $eachInput
              (local.set $value (f32x4.pmax (v128.load32_splat (local.get $at)) (v128.const f32x4 0 0 0 0)))
              (local.set $a (f32x4.add (local.get $a) (f32x4.mul (local.get $value) (v128.load offset=0 (local.get $weight)))))
              (local.set $b (f32x4.add (local.get $b) (f32x4.mul (local.get $value) (v128.load offset=16 (local.get $weight)))))
              (local.set $c (f32x4.add (local.get $c) (f32x4.mul (local.get $value) (v128.load offset=32 (local.get $weight)))))
              (local.set $d (f32x4.add (local.get $d) (f32x4.mul (local.get $value) (v128.load offset=48 (local.get $weight)))))
              (local.set $weight (i32.add (local.get $weight) (i32.const 64)))
              (br_if $eachInput (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 4))) (local.get $end)))))
          (else (local.set $weight (i32.add (local.get $weight) (i32.shl (local.get $inputBytes) (i32.const 4))))))
        (br_if $eachTap (i32.lt_u (local.tee $table (i32.add (local.get $table) (i32.const 4))) (local.get $lastTap))))
      (v128.store offset=0 (local.get $output) (local.get $a))
      (v128.store offset=16 (local.get $output) (local.get $b))
      (v128.store offset=32 (local.get $output) (local.get $c))
      (v128.store offset=48 (local.get $output) (local.get $d))
      (local.set $output (i32.add (local.get $output) (local.get $outputBytes)))
      (br_if $eachCell (local.tee $cells (i32.sub (local.get $cells) (i32.const 1)))))))
