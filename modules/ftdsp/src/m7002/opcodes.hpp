// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_M7002_OPCODES_HPP
#define OPENCV_FTDSP_M7002_OPCODES_HPP

// The instructions of the FT-M7002. This file includes nothing, because m7002-cc compiles board
// programs without the C++ standard library.

namespace cv::ftdsp::m7002 {

/** Instructions on the operands (a, b, c).

"Assumed" marks an instruction that the vendor's compiler lists as a built-in, but that no public code uses.
*/
enum class Op : unsigned char
{
    Move,
    IntAdd,
    IntSub, //!< b - a; the operand order is assumed from the float form
    IntMul,
    IntMulAdd16,    //!< a * b + c, where the factors are the signed low halfwords of a and b
    IntComplexReal, //!< a.low * b.low - a.high * b.high
    IntComplexImag, //!< a.low * b.high + a.high * b.low
    IntMulLow16,    //!< a.low * b.low, one half of the packed widening multiplication
    IntMulHigh16,   //!< a.high * b.high, its other half
    IntAbs,         //!< assumed
    IntMin,         //!< assumed
    IntMax,         //!< assumed
    UnsignedMin,    //!< assumed
    UnsignedMax,    //!< assumed
    IntEqual,       //!< assumed; like every comparison, it is assumed to yield all ones or zero
    IntGreater,     //!< assumed
    FloatAdd,
    FloatSub, //!< b - a
    FloatMul,
    FloatMulAdd,         //!< a * b + c, rounded once
    FloatMulSub,         //!< a * b - c, assumed to be rounded once
    FloatAbs,            //!< assumed
    FloatEqual,          //!< assumed
    FloatGreater,        //!< assumed
    ReciprocalEstimate,  //!< assumed to be accurate to 8 bits
    InverseSqrtEstimate, //!< assumed, with the same accuracy
    IntToFloat,          //!< assumed
    FloatToInt,          //!< assumed to round as cvRound does
    And,
    Or,                   //!< assumed
    Xor,                  //!< assumed
    ShiftLeft,            //!< a by b
    ShiftRightLogical,    //!< a by b; assumed
    ShiftRightArithmetic, //!< a by b
    PackHalves,           //!< the low halfword of a below that of b
    PackHalvesSaturated   //!< the same, after saturating a and b to int16
};

//! Instructions whose operands are register pairs.
enum class PairOp : unsigned char
{
    DoubleAdd, //!< assumed
    DoubleSub, //!< b - a; assumed
    DoubleMul,
    DoubleMulAdd,
    DoubleMulSub,
    FloatComplexReal, //!< the low registers hold the real parts; the result is one register
    FloatComplexImag
};

//! How a load or store maps memory to lanes.
enum class MemoryLayout : unsigned char
{
    Words,      //!< 16 words
    Halfwords,  //!< 16 halfwords, each in the low half of a lane; a load is assumed to clear the high half
    Pair,       //!< 16 words of the low register, then 16 of the high register
    Interleaved //!< 32 words that alternate between the low and the high register
};

} // namespace cv::ftdsp::m7002

#endif
