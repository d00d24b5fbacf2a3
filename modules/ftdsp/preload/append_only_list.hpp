// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_PRELOAD_APPEND_ONLY_LIST_HPP
#define OPENCV_FTDSP_PRELOAD_APPEND_ONLY_LIST_HPP

#include <atomic>
#include <cstdlib>
#include <new>

namespace cv::ftdsp::preload {

//! A lock-free list whose elements live until the process exits. It needs no C++ runtime library.
template <class T>
class AppendOnlyList
{
public:
    template <class... Fields>
    T& emplace(Fields... fields)
    {
        void* memory = std::malloc(sizeof(Node));
        if (!memory)
            std::abort();
        Node* node = new (memory) Node{{fields...}, head_.load()};
        while (!head_.compare_exchange_weak(node->next, node))
            continue;
        return node->value;
    }

    //! Returns the newest element for which `matches` is true, or null.
    template <class Predicate>
    T* find(Predicate matches) const
    {
        for (Node* node = head_.load(std::memory_order_acquire); node; node = node->next)
            if (matches(node->value))
                return &node->value;
        return nullptr;
    }

private:
    struct Node
    {
        T value;
        Node* next;
    };

    std::atomic<Node*> head_{nullptr};
};

} // namespace cv::ftdsp::preload

#endif
