;; The one operation of cuestep's own networks. convolve.wasm is made from this by bench/model/finder/build.sh.
(module
  (import "host" "memory" (memory 1))

  ;; An input counts only if it is positive, and most are not. For each of `cells` cells this writes `columns` + 1
  ;; bytes to `lists`: how many of its inputs count, and then the column of each of those. So 255 columns is the most.
  (func (export "listPositive") (param $lists i32) (param $input i32) (param $columns i32) (param $cells i32)
    (local $column i32) (local $count i32)
    (loop $eachCell
      (local.set $column (i32.const 0))
      (local.set $count (i32.const 0))
      (loop $eachInput
        (i32.store8 offset=1 (i32.add (local.get $lists) (local.get $count)) (local.get $column))
        (local.set $count (i32.add (local.get $count) (f32.gt (f32.load (local.get $input)) (f32.const 0))))
        (local.set $input (i32.add (local.get $input) (i32.const 4)))
        (br_if $eachInput (i32.lt_u (local.tee $column (i32.add (local.get $column) (i32.const 1))) (local.get $columns))))
      (i32.store8 (local.get $lists) (local.get $count))
      (local.set $lists (i32.add (local.get $lists) (i32.add (local.get $columns) (i32.const 1))))
      (br_if $eachCell (local.tee $cells (i32.sub (local.get $cells) (i32.const 1))))))

  ;; For each of `cells` cells, adds to 16 floats of `output` the weighted inputs of its taps that are in `lists`.
  ;; `table` has `taps` cell numbers for each cell, with 0 for none. Numbers start at 1.
  (func (export "convolve")
    (param $output i32) (param $outputBytes i32) (param $input i32) (param $lists i32) (param $columns i32)
    (param $table i32) (param $taps i32) (param $cells i32) (param $weights i32)
    (local $a v128) (local $b v128) (local $c v128) (local $d v128) (local $value v128)
    (local $tapWeights i32) (local $weight i32) (local $lastTap i32) (local $cell i32) (local $row i32)
    (local $at i32) (local $end i32) (local $column i32)
    (loop $eachCell
      (local.set $a (v128.load offset=0 (local.get $output)))
      (local.set $b (v128.load offset=16 (local.get $output)))
      (local.set $c (v128.load offset=32 (local.get $output)))
      (local.set $d (v128.load offset=48 (local.get $output)))
      (local.set $tapWeights (local.get $weights))
      (local.set $lastTap (i32.add (local.get $table) (i32.shl (local.get $taps) (i32.const 2))))
      (loop $eachTap
        (block $tapDone
          (br_if $tapDone (i32.lt_s (local.tee $cell (i32.sub (i32.load (local.get $table)) (i32.const 1))) (i32.const 0)))
          (local.set $row (i32.add (local.get $input) (i32.shl (i32.mul (local.get $cell) (local.get $columns)) (i32.const 2))))
          (local.set $at (i32.add (local.get $lists) (i32.mul (local.get $cell) (i32.add (local.get $columns) (i32.const 1)))))
          (local.set $end (i32.add (local.get $at) (i32.load8_u (local.get $at))))
          (br_if $tapDone (i32.eq (local.get $at) (local.get $end)))
          (loop $eachInput
            (local.set $column (i32.load8_u offset=1 (local.get $at)))
            (local.set $value (v128.load32_splat (i32.add (local.get $row) (i32.shl (local.get $column) (i32.const 2)))))
            (local.set $weight (i32.add (local.get $tapWeights) (i32.shl (local.get $column) (i32.const 6))))
            (local.set $a (f32x4.add (local.get $a) (f32x4.mul (local.get $value) (v128.load offset=0 (local.get $weight)))))
            (local.set $b (f32x4.add (local.get $b) (f32x4.mul (local.get $value) (v128.load offset=16 (local.get $weight)))))
            (local.set $c (f32x4.add (local.get $c) (f32x4.mul (local.get $value) (v128.load offset=32 (local.get $weight)))))
            (local.set $d (f32x4.add (local.get $d) (f32x4.mul (local.get $value) (v128.load offset=48 (local.get $weight)))))
            (br_if $eachInput (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 1))) (local.get $end)))))
        (local.set $tapWeights (i32.add (local.get $tapWeights) (i32.shl (local.get $columns) (i32.const 6))))
        (br_if $eachTap (i32.lt_u (local.tee $table (i32.add (local.get $table) (i32.const 4))) (local.get $lastTap))))
      (v128.store offset=0 (local.get $output) (local.get $a))
      (v128.store offset=16 (local.get $output) (local.get $b))
      (v128.store offset=32 (local.get $output) (local.get $c))
      (v128.store offset=48 (local.get $output) (local.get $d))
      (local.set $output (i32.add (local.get $output) (local.get $outputBytes)))
      (br_if $eachCell (local.tee $cells (i32.sub (local.get $cells) (i32.const 1)))))))
