// A signed 12 x 12 multiplication added to a 28-bit accumulator.
module mac(input signed [11:0] a, b, input signed [27:0] c, output signed [27:0] y);
  assign y = a * b + c;
endmodule
