// SPDX-License-Identifier: Apache-2.0

#include "loaded_libraries.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <span>

#include <link.h>

namespace cv::ftdsp::preload {
namespace {

//! A view of one loaded ELF object, the program included.
class Library
{
public:
    explicit Library(const dl_phdr_info& info)
        : base_(info.dlpi_addr), path_(info.dlpi_name), segments_(info.dlpi_phdr, info.dlpi_phnum)
    {
        for (const ElfW(Phdr) & segment : segments_)
            if (segment.p_type == PT_DYNAMIC)
                dynamic_ = toPointer<const ElfW(Dyn)>(base_ + segment.p_vaddr);
        strings_ = findTable<char>(DT_STRTAB);
        if (const ElfW(Dyn)* entry = findEntry(DT_SONAME))
            soname_ = strings_ + entry->d_un.d_val;
    }

    const char* getPath() const { return path_; }
    const char* getSoname() const { return soname_; }

    bool contains(const void* address) const
    {
        return std::ranges::any_of(segments_, [&](const ElfW(Phdr) & segment) {
            return segment.p_type == PT_LOAD &&
                   reinterpret_cast<uintptr_t>(address) - base_ - segment.p_vaddr < segment.p_memsz;
        });
    }

    bool dependsOn(const Library& other) const
    {
        const char* slash = std::strrchr(other.path_, '/');
        for (const ElfW(Dyn)* entry = dynamic_; entry && entry->d_tag != DT_NULL; ++entry)
            if (entry->d_tag == DT_NEEDED)
                for (const char* name : {other.soname_, other.path_, slash ? slash + 1 : ""})
                    if (std::strcmp(strings_ + entry->d_un.d_val, name) == 0)
                        return true;
        return false;
    }

    void* findSymbol(const char* name) const
    {
        for (const ElfW(Sym) & symbol : getCandidateSymbols(name))
            if (symbol.st_shndx != SHN_UNDEF && std::strcmp(strings_ + symbol.st_name, name) == 0)
                return toPointer<void>(base_ + symbol.st_value);
        return nullptr;
    }

private:
    template <class T>
    static T* toPointer(uintptr_t address)
    {
        return reinterpret_cast<T*>(address); // NOLINT(performance-no-int-to-ptr)
    }

    const ElfW(Dyn) * findEntry(int tag) const
    {
        for (const ElfW(Dyn)* entry = dynamic_; entry && entry->d_tag != DT_NULL; ++entry)
            if (entry->d_tag == tag)
                return entry;
        return nullptr;
    }

    //! The loader relocates these entries in a writable dynamic section, but not in a read-only one.
    template <class T>
    const T* findTable(int tag) const
    {
        const ElfW(Dyn)* entry = findEntry(tag);
        return entry ? toPointer<const T>(entry->d_un.d_ptr + (entry->d_un.d_ptr < base_ ? base_ : 0))
                     : nullptr;
    }

    //! Returns the GNU hash chain of `name`, or every symbol if there is only a System V hash table.
    std::span<const ElfW(Sym)> getCandidateSymbols(const char* name) const
    {
        const auto* symbols = findTable<ElfW(Sym)>(DT_SYMTAB);
        const auto* table = findTable<uint32_t>(DT_GNU_HASH);
        if (!table)
        {
            table = findTable<uint32_t>(DT_HASH);
            return {symbols, table ? table[1] : 0};
        }
        uint32_t hash = 5381;
        for (; *name; ++name)
            hash = hash * 33 + static_cast<unsigned char>(*name);
        const uint32_t bucketCount = table[0], firstHashedIndex = table[1], bloomWordCount = table[2];
        const uint32_t* buckets = table + 4 + bloomWordCount * (sizeof(ElfW(Addr)) / sizeof(uint32_t));
        const uint32_t firstIndex = bucketCount ? buckets[hash % bucketCount] : STN_UNDEF;
        if (firstIndex == STN_UNDEF)
            return {};
        const uint32_t* chain = buckets + bucketCount + (firstIndex - firstHashedIndex);
        size_t length = 1;
        while (!(chain[length - 1] & 1)) // the lowest bit ends a chain
            ++length;
        return {symbols + firstIndex, length};
    }

    uintptr_t base_;
    const char* path_;
    std::span<const ElfW(Phdr)> segments_;
    const ElfW(Dyn) * dynamic_ = nullptr;
    const char* strings_ = nullptr;
    const char* soname_ = "";
};

struct Node
{
    Library library;
    bool isReachable = false;
};

//! Calls visit(info) for each loaded library, until it returns true.
template <class Visitor>
void visitLibraries(Visitor visit)
{
    dl_iterate_phdr(
        [](dl_phdr_info* info, size_t, void* data) { return int{(*static_cast<Visitor*>(data))(*info)}; },
        &visit);
}

void markDependencies(std::span<Node> nodes, Node& root)
{
    root.isReachable = true;
    for (Node& node : nodes)
        if (!node.isReachable && root.library.dependsOn(node.library))
            markDependencies(nodes, node);
}

//! `nodes` are in load order, which starts with the program.
SymbolDefinition resolveSymbol(std::span<Node> nodes, const char* symbol, const void* caller)
{
    const auto findOwner = [&](const void* address) {
        return std::ranges::find_if(nodes, [&](const Node& node) { return node.library.contains(address); });
    };
    const auto self = findOwner(reinterpret_cast<const void*>(&resolveSymbol));
    const auto callerNode = findOwner(caller);
    const auto findDefinition = [&](auto isInScope) -> SymbolDefinition {
        for (auto node = nodes.begin(); node != nodes.end(); ++node)
            if (void* address = node != self && isInScope(node) ? node->library.findSymbol(symbol) : nullptr)
                return {address, node->library.getPath(), node->library.getSoname(), node == callerNode};
        return {};
    };

    // The global scope: every library up to the program's last dependency, so later preloads are included.
    markDependencies(nodes, nodes.front());
    auto globalEnd = nodes.end();
    while (!globalEnd[-1].isReachable)
        --globalEnd;
    SymbolDefinition definition = findDefinition([&](auto node) { return node > self && node < globalEnd; });

    // The caller's own dependencies. Python, for one, keeps OpenCV out of the global scope.
    if (!definition.address && callerNode != nodes.end())
    {
        markDependencies(nodes, *callerNode);
        definition = findDefinition([&](auto node) { return node >= globalEnd && node->isReachable; });
    }

    // After a tail call, the return address lies in some other library.
    return definition.address ? definition : findDefinition([&](auto node) { return node >= globalEnd; });
}

} // namespace

SymbolDefinition findOriginalDefinition(const char* symbol, const void* caller)
{
    SymbolDefinition definition{};
    // The outer visit holds the recursive lock of the library list, which is free while constructors run.
    visitLibraries([&](const dl_phdr_info&) {
        size_t capacity = 0, count = 0;
        visitLibraries([&](const dl_phdr_info&) { return ++capacity == 0; });
        if (auto* nodes = static_cast<Node*>(std::calloc(capacity, sizeof(Node))))
        {
            visitLibraries([&](const dl_phdr_info& info) {
                nodes[count] = {Library(info)};
                return ++count == capacity;
            });
            definition = resolveSymbol({nodes, count}, symbol, caller);
            std::free(nodes);
        }
        return true;
    });
    return definition;
}

} // namespace cv::ftdsp::preload
